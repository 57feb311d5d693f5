import type { Fault } from '../../record/findings.ts'
import { callLabel, isSevere, nameOf, whatHappened, worstCallOf } from '../../stages/use/outcomes.ts'
import { listed } from '../../support/wording.ts'
import type { Check } from '../check.ts'

const CAUSES: Record<string, string> = {
  'invalid-output': 'dsh cannot use the result of a call',
  'turn-failed': 'a call breaks the turn',
  'ended-dsh': 'a call ends dsh',
}

/** Tools and commands that fail on valid input. Those that fail in the same way at the same line share a finding. */
export const brokenCalls: Check<'use'> = ({ use: { exercised } }) => {
  const broken = exercised.flatMap((callable) => {
    const call = worstCallOf(callable)
    return call ? [{ callable, call }] : []
  })
  const byCause = Map.groupBy(broken, ({ callable, call }) => whatHappened(call).replaceAll(`"${callable.name}"`, ''))
  return [...byCause.values()].flatMap(([first, ...others]): Fault[] => {
    if (!first) return []
    const { callable, call } = first
    const also = others.length > 0 ? `; the same for ${listed(others.map((it) => nameOf(it.callable)))}` : ''
    return [
      {
        code: 'tool-broken',
        severity: isSevere(call) ? undefined : 'warn',
        message: `${callLabel(callable, call)} ${whatHappened(call)}${also}`,
        cause: CAUSES[call.ending] ?? "a call trips over the plugin's own code",
      },
    ]
  })
}
