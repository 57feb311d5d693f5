import { isAsExpected, nameOf, type Matrix, type MatrixRow } from '../src/record/matrix.ts'
import type { Verdict } from '../src/record/verdict.ts'

/** A matrix with a line per target and a column per harness and profile. */
export interface Grid {
  columns: string[]
  lines: { name: string; cells: (MatrixRow | undefined)[] }[]
}

export function columnOf({
  harness,
  harnessName,
  profile,
}: Pick<MatrixRow, 'harness' | 'harnessName' | 'profile'>): string {
  const name = harnessName !== harness && harnessName && `(${harnessName})`
  return ['dsh', harness, name, profile !== 'auto' && profile].filter(Boolean).join(' ')
}

export function gridOf({ rows }: Pick<Matrix, 'rows'>): Grid {
  const columns: string[] = []
  const lines = [...Map.groupBy(rows, nameOf)].map(([name, own]) => {
    const cells: (MatrixRow | undefined)[] = []
    for (const row of own) {
      // Two installs can have one version, and then share a heading.
      let at = columns.findIndex((column, index) => column === columnOf(row) && !cells[index])
      if (at === -1) at = columns.push(columnOf(row)) - 1
      cells[at] = row
    }
    return { name, cells }
  })
  return { columns, lines: lines.map(({ name, cells }) => ({ name, cells: columns.map((_, index) => cells[index]) })) }
}

export function verdictLabel(row: MatrixRow): string {
  const expectation =
    isAsExpected(row) === (row.verdict === 'pass') ? [] : [isAsExpected(row) ? 'expected' : 'unexpected']
  const marks = [
    ...expectation,
    ...(row.findings?.some(({ code }) => code === 'flaky') ? ['flaky'] : []),
    ...(row.reused ? ['reused'] : []),
  ]
  return marks.length > 0 ? `${row.verdict} (${marks.join(', ')})` : row.verdict
}

/** The totals of each column. */
export function totalsOf({ columns, lines }: Grid): Record<Verdict, number>[] {
  return columns.map((_, index) => {
    const totals = { pass: 0, fail: 0, partial: 0, unknown: 0 }
    for (const row of lines.map(({ cells }) => cells[index])) if (row) totals[row.verdict]++
    return totals
  })
}

export function totalsLine({ totals, skipped = [] }: Matrix): string {
  const counts = (['pass', 'fail', 'partial', 'unknown'] as const)
    .filter((verdict) => totals[verdict] > 0)
    .map((verdict) => `${totals[verdict]} ${verdict}`)
  return [counts.join(', ') || 'nothing was driven', ...(skipped.length > 0 ? [`${skipped.length} skipped`] : [])].join(
    ', ',
  )
}
