import { isWorse } from './compare.ts'
import { isAsExpected, type Matrix, type MatrixRow } from './matrix.ts'

export const EXIT = { asExpected: 0, surprise: 1, badUsage: 2, onlyUnknown: 3 } as const

/** With a baseline only a regression does. Tests and the exit code both ask here, so they agree. */
export function failsTheRun(row: Pick<MatrixRow, 'verdict' | 'asExpected' | 'baseline'>): boolean {
  return !isAsExpected(row) && (row.baseline === undefined || isWorse(row.verdict, row.baseline))
}

export function exitCodeOf({ rows }: Matrix): number {
  if (rows.length === 0) return EXIT.badUsage
  const surprises = rows.filter(failsTheRun)
  if (surprises.length === 0) return EXIT.asExpected
  return surprises.every(({ verdict }) => verdict === 'unknown') ? EXIT.onlyUnknown : EXIT.surprise
}
