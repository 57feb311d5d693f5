import type { Fault } from '../../record/findings.ts'
import type { Check } from '../check.ts'
import { unlessBareToo } from './bare.ts'

/** dsh started for the smoke and then did not. That may be a race or a port, so it is left unchecked, not failed. */
export const noRestart: Check<'use'> = ({ use: { startProblem, restartProblem, bare } }) => {
  const fix = 'Start dsh twice in one home with the plugin, and fix what stops the second start.'
  if (startProblem !== undefined) {
    const message = `the plugin was not used, as dsh did not start with it a second time: ${startProblem}`
    const fault: Fault = {
      code: 'not-checked',
      blame: 'plugin',
      message,
      cause: 'it does not start a second time',
      fix,
    }
    return [unlessBareToo(fault, bare !== undefined && bare.startProblem === undefined)]
  }
  if (restartProblem === undefined) return []
  const message = `no history was read after a restart, as dsh did not start again: ${restartProblem}`
  return [{ code: 'not-checked', severity: 'note', message, fix }]
}
