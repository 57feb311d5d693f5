import { listed } from '../support/wording.ts'
import type { Check } from './check.ts'

/** What goes wrong when the plugin is switched off and on. A dsh that ended meanwhile is for `exit.ts` to judge. */
export const unloadLeaks: Check<'unload'> = ({ unload: { unfinished, unloaded, reloaded } }) => {
  const { hungRows = [], disposerErrors = [], toolsLeft = [] } = unloaded ?? {}
  const { errors = [], strayEffects = [] } = reloaded ?? {}
  const problems = [
    hungRows.length > 0 && `a disposer of row ${listed(hungRows)} did not finish within 5 s`,
    disposerErrors.length > 0 && `a disposer throws: ${disposerErrors[0]}`,
    toolsLeft.length > 0 && `still registered after the unload: tool ${listed(toolsLeft.map((name) => `"${name}"`))}`,
    unfinished?.dshEnded === false && `${unfinished.step} did not finish`,
    errors.length > 0
      ? `the reload fails: ${errors[0]}`
      : strayEffects.length > 0 && `registered on the root and never removed: ${listed([...new Set(strayEffects)])}`,
  ]
  return problems.flatMap((message) => (message ? [{ code: 'unload-leak' as const, message }] : []))
}
