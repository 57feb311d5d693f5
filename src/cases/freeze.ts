import { homedir } from 'node:os'
import { isAbsolute, relative, resolve } from 'node:path'
import { z } from 'zod'
import { callsOf, spendingOf, type LoggedStep, type Session } from '../harness/session-events.ts'
import { messageOf, UsageError } from '../record/errors.ts'
import { mapStrings, Redactor } from '../record/redact.ts'
import { credentialsIn } from '../sandbox/environment.ts'
import { repositoryFrom, writeCase } from './case-files.ts'
import { PLACES, type Assertions, type CaseFile, type CaseStep, type CaseTurn } from './case.ts'
import { locateRepository } from './repository.ts'
import { findSession } from './sessions.ts'

export interface FreezeRequest {
  dshHome: string
  session: string
  to: string
  name?: string
  /** Where the session's folder is now, and the commit that it started from, if they cannot be found. */
  repository?: string
  commit?: string
  replace?: boolean
}

/** Room for a real model to take another way. */
const BUDGET_FACTOR = 2
const MAX_NAME_LENGTH = 60

/** Writes a session as a case. Returns the case, and what its user should know about it. */
export async function freezeSession(request: FreezeRequest): Promise<{ content: CaseFile; notices: string[] }> {
  const { session, subagents } = await findSession(request.dshHome, request.session)
  const turns = turnsOf(session)
  if (turns.length === 0) throw new UsageError(`session ${session.id} has no prompt with an answer`)
  const { cwd = '.' } = session
  const { notices, folder, ...origin } = await originOf(session, request)
  const root = resolve(cwd, relative(folder, '.'))

  const sessions = [session, ...subagents]
  const recorded = {
    assertions: suggestedAssertions(sessions, cwd, root),
    turns,
    subagents: subagents.length > 0 ? subagents.flatMap(turnsOf) : undefined,
  }
  const redactor = new Redactor([...credentialsIn({ ...process.env, recorded }), ...assignedCredentials(sessions)])
  const portable = mapStrings(recorded, (text) =>
    withPlace(withPlace(text, root, PLACES.checkout), homedir(), PLACES.home),
  )
  const clean = mapStrings(portable, (text) => redactor.masked(text))
  if (JSON.stringify(clean) !== JSON.stringify(portable))
    notices.push('Secrets were replaced by [redacted]. A step that needed one will diverge.')
  const content: CaseFile = {
    version: 1,
    name: request.name ?? redactor.line(session.title ?? turns[0]?.prompt ?? '', MAX_NAME_LENGTH),
    ...origin,
    folder: folder === '.' ? undefined : folder,
    llm: session.llm,
    source: { session: session.id },
    ...clean,
  }
  await writeCase(request.to, content, request)
  return { content, notices }
}

async function originOf(
  { cwd = '', createdAt = new Date() }: Session,
  { to, ...given }: FreezeRequest,
): Promise<Pick<CaseFile, 'repository' | 'commit'> & { folder: string; notices: string[] }> {
  const path = resolve(given.repository ?? cwd)
  try {
    const repository = await locateRepository(path)
    const atStart = given.commit ?? (await repository.headAt(createdAt))
    const commit = await repository.resolve(atStart ?? 'HEAD')
    const how =
      atStart === undefined
        ? 'HEAD, as the reflog does not reach back to the session'
        : 'without what was uncommitted then'
    return {
      repository: repositoryFrom(to, resolve(path, relative(repository.folder, '.'))),
      commit,
      folder: repository.folder,
      notices: [`It starts from commit ${commit.slice(0, 12)}, ${how}.`],
    }
  } catch (error) {
    if (given.repository !== undefined || given.commit !== undefined) throw new UsageError(messageOf(error))
    return {
      folder: '.',
      notices: [`${path} has no git commit, so the case starts in an empty folder. Add what it needs under \`files\`.`],
    }
  }
}

/** A turn that a notice started continues the one before it. */
function turnsOf({ turns }: Session): Required<CaseTurn>[] {
  const frozen: Required<CaseTurn>[] = []
  for (const { prompts, steps } of turns) {
    if (prompts.length > 0 && steps.length > 0) frozen.push({ prompt: prompts.join('\n\n'), steps: [] })
    frozen.at(-1)?.steps.push(...steps.map(stepOf))
  }
  // A replay has to end where the user interrupted.
  for (const { steps } of frozen) if (steps.at(-1)?.calls) steps.push({ text: 'The recording ends here.' })
  return frozen
}

function stepOf({ reasoning, text, calls, usage }: LoggedStep): CaseStep {
  const frozenCalls = calls.map(({ name, arguments: input, result }) => ({
    name,
    arguments: z.json().parse(input ?? {}),
    fails: result?.isError || undefined,
    exitCode: result?.exitCode || undefined,
  }))
  return {
    reasoning: reasoning || undefined,
    text: text || undefined,
    calls: calls.length > 0 ? frozenCalls : undefined,
    usage,
  }
}

function suggestedAssertions(sessions: Session[], cwd: string, root: string): Assertions {
  const calls = sessions.flatMap(callsOf).filter(({ result }) => result?.isError === false)
  const argumentsOf = (...tools: string[]): { file_path?: string; command?: string }[] =>
    calls.flatMap(({ name, arguments: input }) =>
      tools.includes(name)
        ? (z.object({ file_path: z.string(), command: z.string() }).partial().safeParse(input).data ?? [])
        : [],
    )
  const commands = argumentsOf('bash').map(({ command = '' }) => command)
  const written = argumentsOf('write', 'edit')
    .map(({ file_path: path = '' }) => relative(root, resolve(cwd, path)).replaceAll('\\', '/'))
    .filter((path) => path !== '' && !path.startsWith('../') && !isAbsolute(path))
    // A scratch file that the agent removed again is no result.
    .filter(
      (path) =>
        !commands.some((command) => /\b(?:rm|mv) /.test(command) && command.includes(path.split('/').at(-1) ?? '')),
    )
  const { steps, totalTokens } = spendingOf(sessions)
  return {
    expectFiles: written.length > 0 ? [...new Set(written)].sort() : undefined,
    maxSteps: (steps + 1) * BUDGET_FACTOR,
    maxTokens: totalTokens * BUDGET_FACTOR || undefined,
  }
}

/** The values in text such as `API_TOKEN=abc123def`, in prompts, commands and what tools printed. */
function assignedCredentials(sessions: Session[]): string[] {
  const found: string[] = []
  mapStrings(sessions, (text) => {
    for (const [, name = '', value] of text.matchAll(/\b([A-Z][A-Z\d_]{2,60})=["']?([\w+/=.~-]{8,})(?![\w(])/g))
      found.push(...credentialsIn({ [name]: value }))
    return text
  })
  return found
}

/** `/work/app` is not the start of `/work/app2`, nor the end of `/old/work/app`. */
function withPlace(text: string, path: string, place: string): string {
  if (path.length < 2) return text
  return text.replaceAll(
    new RegExp(
      `(?<![\\w.>-])${path.replaceAll(/[^\w/]/g, (it) => (it < '\x80' ? `\\${it}` : it))}(?![\\w-]|\\.\\w)`,
      'g',
    ),
    place,
  )
}
