// What a newer harness breaks.
import { compare, valid } from 'semver'
import { baselineOf, kindOfChange } from './compare.ts'
import { nameOf, type Matrix, type MatrixRow } from './matrix.ts'
import { isSameRevision } from './revision.ts'
import type { Circumstances } from './since.ts'

export interface Break {
  /** The drive on the first harness that breaks it. */
  row: MatrixRow
  /** The newest harness before that one which gave a verdict. */
  before: Pick<Circumstances, 'harness' | 'verdict'>
  /** The harnesses between the two, which gave none. */
  unjudged: string[]
  /** A still older harness gave this verdict too. */
  isAgain?: boolean
}

/**
 * Each drive that is worse than the same plugin on the harness before: the one in this matrix, or else the one of an
 * earlier run, if nothing but the harness has changed since.
 */
export function breaksOf({ rows }: Pick<Matrix, 'rows'>): Break[] {
  const versions = [...new Set(rows.map(({ harness = '' }) => harness))].filter((it) => valid(it)).sort(compare)
  const placeOf = ({ harness = '' }: MatrixRow): number => versions.indexOf(harness)
  const drives = Map.groupBy(
    rows.filter((row) => placeOf(row) >= 0),
    (row) => `${row.profile} ${nameOf(row)}`,
  )
  return [...drives.values()].flatMap((own) => {
    const oldestFirst = own.sort((a, b) => placeOf(a) - placeOf(b))
    return oldestFirst.flatMap((row, index): Break[] => {
      if (row.verdict === 'pass' || row.verdict === 'unknown') return []
      const older = oldestFirst.slice(0, index)
      const judged = older.findLastIndex(({ verdict }) => verdict !== 'unknown')
      const before = older[judged]
      if (!before) return breakInHistory(row)
      if (isSameRevision(before, row) === false || !isWorseThan(row, before)) return []
      const unjudged = older.slice(judged + 1).flatMap(({ harness }) => harness ?? [])
      return [{ row, before, unjudged, isAgain: older.some(({ verdict }) => verdict === row.verdict) }]
    })
  })
}

function breakInHistory(row: MatrixRow): Break[] {
  const { before, after, changed = [], unrecorded = [] } = row.since?.change ?? {}
  if (!before || changed.join() !== 'harness' || unrecorded.includes('plugin') || after?.harness !== row.harness)
    return []
  const isNewer = valid(before.harness) && compare(before.harness ?? '', row.harness ?? '') < 0
  return isNewer && isWorseThan(row, { ...row, verdict: before.verdict, findings: [] })
    ? [{ row, before, unjudged: [] }]
    : []
}

/** A failure that `expect` allows is still one that the harness brought. */
const isWorseThan = (row: MatrixRow, before: MatrixRow): boolean =>
  kindOfChange({ ...row, asExpected: false, expect: [] }, baselineOf(before)) === 'regressed'
