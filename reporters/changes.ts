import { splitFindings, storedBaseline, type Changes, type Comparison } from '../src/record/compare.ts'
import type { Finding } from '../src/record/findings.ts'
import { nameOf, type MatrixRow } from '../src/record/matrix.ts'
import { counted } from '../src/support/wording.ts'
import { columnOf } from './grid.ts'

export const CHANGE_TITLES = Object.entries({
  regressed: 'Regressed',
  newlyChecked: 'Newly checked',
  fixed: 'Fixed',
  stillFailing: 'Still failing',
  unknown: 'Not comparable',
  new: 'New',
  gone: 'Gone',
} satisfies Record<keyof Changes, string>) as [keyof Changes, string][]

export const CHANGE_HEADINGS = ['Change', 'Target', 'On', 'Before', 'After', 'Summary']

/** The findings that a row is judged by: with a baseline, those that can be held against it. */
export const judgedFindings = (row: MatrixRow): Finding[] => splitFindings(row, storedBaseline(row)).comparable

export const newlyCheckedFindings = (row: MatrixRow): Finding[] => splitFindings(row, storedBaseline(row)).newlyChecked

/** A line for each drive that changed or still fails: the change, the target, where, both verdicts and why. */
export function changeLines(comparison: Comparison): string[][] {
  return CHANGE_TITLES.flatMap(([kind, title]) =>
    comparison[kind].flatMap(({ before, after }) => {
      const row = after ?? before
      if (!row) return []
      const [finding] =
        kind === 'newlyChecked' ? newlyCheckedFindings(row) : kind === 'regressed' ? judgedFindings(row) : []
      const why = finding ? `${finding.code}: ${finding.message}` : (after?.summary ?? '')
      const stage = kind === 'newlyChecked' && finding ? `in ${finding.stage}, ` : ''
      return [[title, nameOf(row), columnOf(row), before?.verdict ?? '', after?.verdict ?? '', stage + why]]
    }),
  )
}

/** How much "no regression" is worth. */
export function comparedLine(comparison: Comparison): string {
  const { compared, total } = comparison
  const line = `Compared ${compared} of ${counted(total, 'drive')}`
  if (compared === 0) return `${line}, so no regression could be seen here.`
  return CHANGE_TITLES.some(([kind]) => comparison[kind].length > 0) ? `${line}.` : `${line}. No verdict changed.`
}
