import { shellLine } from '../support/wording.ts'
import type { Explanation } from './explain.ts'
import type { ProfileReport, RescueReport } from './rescue.ts'

const STOPS = {
  dsh: 'dsh does not start',
  page: 'the page does not start',
  turns: 'dsh starts, but cannot answer',
  plugin: 'dsh runs, but not all of it works',
}

/** `flags` are those that make a second run look at the same dsh and profiles. */
export function renderRescue({ profiles, dsh, backup }: RescueReport, flags: string[]): string {
  const culprits = profiles.flatMap((it) => it.culprits)
  const reports = [...new Set(culprits.flatMap(({ report }) => report ?? []))]
  const closing =
    backup === undefined
      ? `Nothing has been changed yet. To make the change, with a backup:\n  ${shellLine(['dsh-drive', 'rescue', ...flags, '--apply'])}`
      : `Done. Start dsh again. The backup is in ${backup}\nTo put everything back:\n  dsh-drive rescue --undo`
  return [
    ...profiles.map((profile) => renderProfile(profile, dsh)),
    ...reports.map((report) => `To tell the plugin's author, paste this:\n${report.replaceAll(/^/gm, '  | ')}`),
    ...(culprits.length > 0 ? [closing] : []),
  ].join('\n\n')
}

function renderProfile(report: ProfileReport, dsh: string): string {
  const { profile, status, stops, culprits, why, notChecked, pageStarted } = report
  const head = `Profile ${profile}, on dsh ${dsh}:`
  const proof = `started${pageStarted ? ', opened its page' : ''} and answered`
  const gaps = notChecked.map((line) => `Not checked: ${line}`)
  if (status === 'works') return [`${head} it works. A copy of it ${proof}.`, ...gaps].join('\n')
  if (status === 'cannot-tell') return [`${head} cannot tell what is wrong; ${why}.`, ...gaps].join('\n')
  const withChanges = `With ${culprits.length === 1 ? 'that change' : 'those changes'}, a copy of your dsh ${proof}.`
  return [
    `${head} ${STOPS[stops ?? 'plugin']}.`,
    ...culprits.map((culprit, index) => renderCulprit(culprit, culprits.length === 1 ? '' : `${index + 1}. `)),
    [withChanges, ...gaps].join('\n'),
  ].join('\n\n')
}

function renderCulprit({ what, detail, change, loses, command, action }: Explanation, number: string): string {
  return [
    number + what,
    ...(action === 'allow-version' ? [] : [`  Error:    ${detail}`]),
    `  Change:   ${change}`,
    `  You lose: ${loses}`,
    ...(command ? [`  ${command.purpose}: ${command.line}`] : []),
  ].join('\n')
}
