import { isAsExpected, nameOf, type MatrixRow } from './matrix.ts'
import type { Verdict } from './verdict.ts'

export interface Change {
  before?: MatrixRow
  after?: MatrixRow
}

export interface Comparison {
  regressed: Change[]
  fixed: Change[]
  stillFailing: Change[]
  /** One side is `unknown`, so nothing can be said. */
  unknown: Change[]
  new: Change[]
  gone: Change[]
}

const RANK = { pass: 0, partial: 1, fail: 2 }

/** A worse verdict than before. `unknown` on either side is never one. */
export function isWorse(after: Verdict, before: Verdict | 'absent'): boolean {
  return after !== 'unknown' && before !== 'unknown' && before !== 'absent' && RANK[after] > RANK[before]
}

export type RowKey = Pick<MatrixRow, 'id' | 'target' | 'harness' | 'profile'>

/** Finds a drive's earlier row: that of the same target and, where there is a choice, profile and harness. */
export function rowFinder(rows: readonly MatrixRow[]): (key: RowKey) => MatrixRow | undefined {
  const byName = Map.groupBy(rows, nameOf)
  // dsh-test-drive's rows have no id.
  const bySpec = Map.groupBy(
    rows.filter(({ id }) => id === undefined),
    ({ target }) => target,
  )
  return ({ id, target, harness, profile }) => {
    const candidates = (byName.get(id ?? target) ?? bySpec.get(target) ?? []).filter(
      (row) => (row.profile ?? profile) === profile,
    )
    return candidates.find((row) => row.harness === harness) ?? candidates.at(-1)
  }
}

export function compareMatrices(
  before: { rows: readonly MatrixRow[] },
  after: { rows: readonly MatrixRow[] },
): Comparison {
  const comparison: Comparison = { regressed: [], fixed: [], stillFailing: [], unknown: [], new: [], gone: [] }
  const findBefore = rowFinder(before.rows)
  for (const row of after.rows) {
    const earlier = findBefore(row)
    const kind = earlier ? kindOfChange(earlier, row) : 'new'
    if (kind) comparison[kind].push({ before: earlier, after: row })
  }
  const names = new Set(after.rows.flatMap((row) => [nameOf(row), row.target]))
  comparison.gone = before.rows.filter((row) => !names.has(nameOf(row))).map((row) => ({ before: row }))
  return comparison
}

function kindOfChange(before: MatrixRow, after: MatrixRow): keyof Comparison | undefined {
  if (before.verdict === 'unknown' || after.verdict === 'unknown') return 'unknown'
  if (isWorse(after.verdict, before.verdict)) return isAsExpected(after) ? undefined : 'regressed'
  if (isWorse(before.verdict, after.verdict)) return 'fixed'
  return after.verdict === 'pass' ? undefined : 'stillFailing'
}
