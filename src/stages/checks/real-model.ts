import { bootDsh } from '../../harness/boot.ts'
import { inBareHarness } from '../../harness/control.ts'
import { causeOfDeath, MODEL_UNREACHABLE } from '../../harness/load-failures.ts'
import type { Fault } from '../../record/findings.ts'
import type { Attempt, BootResult } from '../attempt.ts'
import { variablesOf } from '../secrets.ts'

/** Sends the task to the real model, in a boot of its own. */
export async function realModelFault(attempt: Attempt): Promise<Fault | undefined> {
  const { settings } = attempt.job
  const { blind, rows } = await attempt.control()
  const unchecked = (why: string): Fault => ({
    code: 'not-checked',
    message: `the task was not completed by the real model: ${why}`,
    fix: why.startsWith('MISSING_CREDENTIAL')
      ? 'Set `DEEPSEEK_API_KEY`, and name it in `forwardEnv`.'
      : 'Check the key, its account and the way to the model, then drive again.',
  })
  if (blind !== undefined) return unchecked('the probe does not work in this dsh')
  const options = { task: settings.headlessTask, realModel: variablesOf(settings), timeoutMs: settings.smokeTimeoutMs }
  const problem = problemOf(await attempt.boot(options))
  if (problem === undefined) return undefined
  if (MODEL_UNREACHABLE.test(problem)) return unchecked(problem)
  // This control costs tokens, so it runs only when there is blame to place.
  const bare = await inBareHarness(attempt.controlContext(), (dsh) =>
    bootDsh(dsh, { ...options, rows, patchFiles: [] }),
  )
  return problemOf(bare) === undefined
    ? { code: 'turn-failed', message: `the real model's turn failed: ${problem}` }
    : unchecked(problem)
}

function problemOf({ evidence: { turn, died, timedOut, journal, probeError } }: BootResult): string | undefined {
  if (turn?.outcome === 'completed') return undefined
  if (timedOut) return 'TIMEOUT: no answer within smokeTimeoutMs'
  return turn?.error ?? probeError ?? (died ? causeOfDeath(died, journal).message : `it ended as ${turn?.outcome}`)
}
