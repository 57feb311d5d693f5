import { cp } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { findCases, type FoundCase } from '../cases/case-files.ts'
import type { Case } from '../cases/case.ts'
import { runCase } from '../cases/run-case.ts'
import { Dsh } from '../harness/dsh.ts'
import type { CaseResult } from '../record/case-result.ts'
import type { Fault } from '../record/findings.ts'
import { counted, listed } from '../support/wording.ts'
import { Sandbox } from '../sandbox/sandbox.ts'
import type { Attempt } from './attempt.ts'
import { takeTurn } from './boot-turns.ts'
import type { Job } from './job.ts'
import { variablesOf } from './secrets.ts'
import { limitedByParts, skipped, type Attachment, type Stage } from './stage.ts'

const MAX_AT_ONCE = 4

export const cases: Stage = {
  name: 'cases',
  needs: 'smoke',
  applies: ({ settings }) => settings.cases !== undefined,
  limitMs: limitedByParts,
  parts: async (job) => (await casesOf(job)).map(({ name }) => name),
  // A branch moves, and a real model answers anew.
  inputs: async (job) =>
    (await casesOf(job)).map((it) => ('value' in it && isRepeatable(it.value) ? it : crypto.randomUUID())),

  async run(attempt) {
    if ((await attempt.control()).blind !== undefined) {
      const fault = {
        code: 'case-not-run',
        blame: 'harness',
        message: 'cases need the probe, which does not work in this dsh',
      } as const
      return { ...skipped(fault.message), faults: [fault] }
    }
    const found = await casesOf(attempt.job)
    const faults = found.flatMap((it): Fault[] =>
      'problem' in it ? [{ code: 'bad-spec', part: it.name, message: it.problem, fix: 'Correct the case.' }] : [],
    )
    const limit = pLimit(attempt.variation.alone ? 1 : Math.min(MAX_AT_ONCE, availableParallelism()))
    const runs = found.flatMap((it) =>
      'value' in it ? [limit(() => runBeside(attempt, { ...it.value, name: it.name }))] : [],
    )
    // All must have ended before one's error ends the stage.
    await Promise.allSettled(runs)
    const results = await Promise.all(runs)
    return {
      summary: `${counted(results.length, 'case')} passed`,
      faults: [...faults, ...results.flatMap((result) => faultsOf(result, attempt))],
      attachments: results.flatMap(attachmentsOf),
      fields: { results },
    }
  },
}

async function casesOf({ settings: { cases, caseModel } }: Job): Promise<FoundCase[]> {
  return (cases ? await findCases(cases) : []).map((it) => {
    if ('problem' in it) return it
    const value = { ...it.value, model: caseModel ?? it.value.model }
    if (value.model === 'real' || value.turns.every(({ steps }) => steps)) return { ...it, value }
    return { name: it.name, file: it.file, problem: `case ${it.name} has a prompt with no steps to replay` }
  })
}

const isRepeatable = ({ model, repository, commit = '' }: Case): boolean =>
  model === 'replay' && (repository === undefined || /^[\da-f]{40,}$/.test(commit))

/** Each case gets a sandbox of its own, with a copy of the home that the plugin is installed in. */
async function runBeside(attempt: Attempt, testCase: Case): Promise<CaseResult> {
  const { sandbox: own, tree, job, context, dsh, variation } = attempt
  context.signal.throwIfAborted()
  const sandbox = await Sandbox.create({ ...own.options, readable: [...(own.options.readable ?? []), own.root.path] })
  try {
    const filter = (path: string): boolean => path !== join(own.dshHome, 'sessions')
    await cp(own.dshHome, sandbox.dshHome, { recursive: true, verbatimSymlinks: true, filter })
    const { settings } = job
    const options = {
      rows: tree.rows,
      patchFiles: tree.patchFiles,
      serverIdleMs: settings.mcpTimeoutMs,
      realModel: variablesOf(settings),
      redactor: context.redactor,
    }
    return await takeTurn(context.run.root, variation.alone ?? false, context.signal, () =>
      runCase(testCase, new Dsh(job.harness, sandbox, dsh.profile), options),
    )
  } finally {
    await sandbox.endProcesses()
    context.removals.push(sandbox.root.remove())
  }
}

function faultsOf({ name, status, reason, summary }: CaseResult, { job }: Attempt): Fault[] {
  if (status === 'passed') return []
  const fault = { part: name, message: `case ${name}: ${reason}: ${summary}`, cause: `a case ends in ${reason}` }
  if (reason === 'no-git')
    return [{ ...fault, code: 'case-not-run', blame: 'target', fix: "Check the case's `repository` and `commit`." }]
  if (reason === 'service-unavailable') return [{ ...fault, code: 'case-not-run' }]
  if (job.spec.integration?.type !== 'nothing') return [{ ...fault, code: 'case-failed' }]
  return [
    {
      ...fault,
      code: 'case-failed',
      blame: 'target',
      fix: 'Correct the case, or freeze it again if the change is meant.',
    },
  ]
}

function attachmentsOf(result: CaseResult): Attachment[] {
  const { name, status, reason, steps, totalTokens, changedFiles, diff, testOutputTail } = result
  const title = `${status} (${reason}): ${counted(steps, 'step')}, ${counted(totalTokens, 'token')}; changed ${listed(changedFiles, 20) || 'nothing'}`
  const attachments = [
    { title, body: diff },
    ...(testOutputTail ? [{ title: "The test's output", body: testOutputTail }] : []),
  ]
  return attachments.map((attachment) => ({ ...attachment, contentType: 'text/plain', part: name }))
}
