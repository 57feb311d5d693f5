import type { BootEvidence } from '../../harness/boot.ts'
import { isSameRow } from '../../harness/dump.ts'
import { printedError } from '../../harness/load-failures.ts'
import { failureKindOf } from '../../harness/pnpm-output.ts'
import type { JournalEntry, RowName } from '../../harness/probe/protocol.ts'
import type { Fault } from '../../record/findings.ts'
import type { Attempt } from '../attempt.ts'

/** What `npx`, `pnpm dlx` and `uvx` print when they cannot fetch the server. */
const FETCH_FAILED = /^npm (?:error|ERR!)|ERR_PNPM|Failed to (?:fetch|download)/m

/** An MCP row is active whatever became of its server, so the proof is its tools in the model's request. */
export function serverFaults(evidence: BootEvidence, { tree }: Attempt): Fault[] {
  const { snapshot, request, inventory } = evidence
  return (snapshot?.rows ?? []).flatMap((row): Fault[] => {
    if (!row.server || row.state !== 'active' || !tree.ownRows.some((own) => isSameRow(own, row))) return []
    const { name, isRemote } = row.server
    const hasOwn = (tools: { name: string }[] = []): boolean => tools.some((it) => it.name.startsWith(`mcp__${name}__`))
    const lost = lostServer(row, evidence, name)
    if (lost) return [lost]
    // In code mode the model reaches every tool through one.
    const viaCode = request?.tools.some((tool) => tool.name === 'run_code') ?? true
    if (hasOwn(request?.tools) || (viaCode && hasOwn(inventory?.tools))) return []

    const subject = `MCP server "${name}"`
    if (hasOwn(inventory?.tools))
      return [
        { code: 'mcp-failed', message: `the tools of ${subject} are registered, but the model is not offered them` },
      ]
    const logged = firstLogOf(row, evidence.journal)
    if (logged === undefined)
      return [
        {
          code: 'patch-ineffective',
          message: `${subject} answers, but has no tools`,
          fix: 'Have the server list a tool.',
        },
      ]
    const message = `${subject} gave dsh no tools: ${logged}`
    return [
      isRemote
        ? { code: 'network', message, fix: "Check that the row's `url` answers from here." }
        : { code: 'mcp-failed', message },
    ]
  })
}

/** The fault of a row whose server could not start, ended or never answered. */
export function lostServer(row: RowName, { journal, stderr }: BootEvidence, name = row.id): Fault | undefined {
  const lost = journal.find((entry) => entry.type === 'server-lost' && entry.row === row.id)
  if (lost?.type !== 'server-lost') return undefined
  const subject = `MCP server "${name}"`
  if (lost.how === 'unstartable') {
    const fix = "Install the program, or correct the row's `command` and `cwd`. dsh boots without it and says nothing."
    return {
      code: 'mcp-failed',
      message: `${subject} cannot be started: ${lost.detail}`,
      cause: 'its MCP server cannot be started',
      fix,
    }
  }
  if (lost.how === 'mute') {
    const fix = 'Have the server answer `initialize` on stdout. If it is only slow, raise `mcpTimeoutMs`.'
    return { code: 'mcp-failed', message: `${subject} ${lost.detail}`, cause: 'its MCP server never answers', fix }
  }
  // dsh hangs up on a server whose answer it refuses, and the server then ends as it should.
  const refusal = /connection attempt failed: (?=.*(?:invalid|not supported))(.+)/is.exec(
    firstLogOf(row, journal) ?? '',
  )?.[1]
  if (refusal !== undefined && lost.detail.endsWith('code 0')) {
    const fix = 'Make the answers to `initialize` and `tools/list` fit the MCP schema.'
    return {
      code: 'mcp-failed',
      message: `dsh refuses the answer of ${subject}: ${refusal}`,
      cause: "dsh refuses its MCP server's answer",
      fix,
    }
  }
  // A server's stderr is dsh's own.
  const printed = printedError(stderr.replaceAll(/^(?:Error: )?dsh: .*$/gm, ''))
  const message = `${subject} ${lost.detail}${printed ? `: ${printed}` : ''}`
  if (FETCH_FAILED.test(stderr) && failureKindOf(stderr) === 'network') return { code: 'network', message }
  return { code: 'mcp-failed', message, cause: 'its MCP server ends by itself' }
}

function firstLogOf(row: RowName, journal: JournalEntry[]): string | undefined {
  const causes = journal.flatMap((entry) => (entry.type === 'log' && entry.row?.id === row.id ? entry.causes : []))
  return causes[0]?.messages.join(': ')
}
