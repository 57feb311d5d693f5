// What was tested, and a verdict's history, in words.
import type { Break } from '../src/record/breaks.ts'
import type { MatrixRow } from '../src/record/matrix.ts'
import { revisionText, type Revision } from '../src/record/revision.ts'
import type { Since } from '../src/record/since.ts'

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')
const PARTS: Record<string, string> = { plugin: 'the plugin', harness: 'dsh', checks: 'the checks that ran' }
const inWords = new Intl.ListFormat('en-GB')

/** Such as "29 Dec 2026", in UTC, so that every reader sees the same. */
export function day(timestamp: string): string {
  const date = new Date(timestamp)
  if (Number.isNaN(date.getTime())) return timestamp
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`
}

export function moment(timestamp: string): string {
  const date = new Date(timestamp)
  return Number.isNaN(date.getTime()) ? timestamp : `${day(timestamp)}, ${date.toISOString().slice(11, 16)} UTC`
}

/** Such as "dsh-notes 1.2.0 (4f2a9c1)". */
export const packageText = (row: MatrixRow): string => [row.package, revisionText(row)].filter(Boolean).join(' ')

/** Nothing for a verdict that no earlier run has anything to say about. */
export function sinceText({ verdict, since, date }: MatrixRow): string | undefined {
  if (!since || (!since.change && since.date === date)) return undefined
  const start = `${verdict === 'fail' ? 'Failing' : 'Partial'} since ${day(since.date)}`
  if (!since.change) return `${start}, the earliest run that is known.`
  const { verdict: before } = since.change.before
  return `${start}; before that it ${before === 'partial' ? 'was partial' : `${before}ed`}. ${changeText(since.change)}`
}

function changeText({ before, after, changed, unrecorded = [] }: NonNullable<Since['change']>): string {
  const step = (from?: string, to?: string): string => (from && to && from !== to ? ` (${from} → ${to})` : '')
  const briefly = ({ version, commit }: Revision): string =>
    before.version === after.version ? revisionText({ commit }) : revisionText({ version })
  const steps: Record<string, string> = {
    plugin: step(briefly(before), briefly(after)),
    harness: step(before.harness, after.harness),
    'dsh-drive': step(before.driveVersion, after.driveVersion),
  }
  const named = (parts: string[]): string => inWords.format(parts.map((it) => (PARTS[it] ?? it) + (steps[it] ?? '')))
  const doubt = unrecorded.length > 0 && `Whether ${named(unrecorded)} changed was not recorded.`
  const found = changed.length > 0 && `What changed then: ${named(changed)}.`
  return (
    [found, doubt].filter(Boolean).join(' ') ||
    'The plugin, dsh and dsh-drive were the same, so look at its dependencies, the settings or the machine.'
  )
}

export function breakText({ row, before, unjudged, isAgain }: Break): string {
  const first = `is the first that ${unjudged.length > 0 ? 'is known to break' : 'breaks'} it`
  const gap = unjudged.length > 0 ? `, and ${inWords.format(unjudged)} gave no verdict` : ''
  return `dsh ${row.harness} ${isAgain ? 'breaks it again' : first}: it ${before.verdict === 'pass' ? 'passes' : `is only ${before.verdict}`} on ${before.harness}${gap}.`
}
