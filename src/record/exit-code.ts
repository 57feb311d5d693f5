import { isWorse } from './compare.ts'
import { isAsExpected, type Matrix, type MatrixRow } from './matrix.ts'

export const EXIT = { asExpected: 0, surprise: 1, badUsage: 2, onlyUnknown: 3 } as const

export const NO_CATALOGUE = 'the catalogue gives nothing to drive'

/** With a baseline only a regression does. Tests and the exit code both ask here, so they agree. */
export function failsTheRun(row: Pick<MatrixRow, 'verdict' | 'asExpected' | 'baseline' | 'findings'>): boolean {
  if (isAsExpected(row)) return false
  // Or a mistyped catalogue would have no regression, for ever.
  const droveNothing = row.findings?.some(({ cause }) => cause === NO_CATALOGUE) === true
  return row.baseline === undefined || droveNothing || isWorse(row.verdict, row.baseline)
}

export function exitCodeOf({ rows }: Matrix): number {
  if (rows.length === 0) return EXIT.badUsage
  const surprises = rows.filter(failsTheRun)
  if (surprises.length === 0) return EXIT.asExpected
  return surprises.every(({ verdict }) => verdict === 'unknown') ? EXIT.onlyUnknown : EXIT.surprise
}
