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

export type RowKey = Pick<MatrixRow, 'id' | 'target' | 'harness' | 'harnessName' | 'profile'>

/** Finds a drive's earlier row: that of the same target and profile and, where there is a choice, harness. */
export function rowFinder(rows: readonly MatrixRow[]): (key: RowKey) => MatrixRow | undefined {
  const byName = Map.groupBy(rows, nameOf)
  const bySpec = Map.groupBy(rows, ({ target }) => target)
  return ({ id, target, harness, harnessName, profile }) => {
    // dsh-test-drive's rows have no id, and a catalogue's entry goes by its spec while another shares its name.
    const ofTarget = byName.get(id ?? target) ?? byName.get(target) ?? (id === target ? bySpec.get(target) : []) ?? []
    const asked = ofTarget.filter((row) => (row.profile ?? profile) === profile)
    const candidates = asked.length > 0 ? asked : inProfile(ofTarget, profile)
    const ofVersion = candidates.filter((row) => row.harness === harness)
    return ofVersion.find((row) => row.harnessName === harnessName) ?? ofVersion[0] ?? candidates.at(-1)
  }
}

/** Of rows that asked for another profile, those that stand for this one. `auto` takes whichever works. */
function inProfile(rows: MatrixRow[], profile: string | undefined): MatrixRow[] {
  if (profile !== 'auto') return rows.filter(({ profileUsed }) => profileUsed === profile)
  return rows.filter(
    (row) => !rows.some((other) => other.harness === row.harness && isWorse(row.verdict, other.verdict)),
  )
}

export function compareMatrices(
  before: { rows: readonly MatrixRow[] },
  after: { rows: readonly MatrixRow[] },
): Comparison {
  const comparison: Comparison = { regressed: [], fixed: [], stillFailing: [], unknown: [], new: [], gone: [] }
  const findBefore = rowFinder(before.rows)
  const names = new Set(after.rows.flatMap((row) => [nameOf(row), row.target]))
  for (const row of after.rows) {
    const earlier = findBefore(row)
    if (earlier) names.add(nameOf(earlier))
    const kind = earlier ? kindOfChange(earlier, row) : 'new'
    if (kind) comparison[kind].push({ before: earlier, after: row })
  }
  comparison.gone = before.rows.filter((row) => !names.has(nameOf(row))).map((row) => ({ before: row }))
  return comparison
}

function kindOfChange(before: MatrixRow, after: MatrixRow): keyof Comparison | undefined {
  if (before.verdict === 'unknown' || after.verdict === 'unknown') return 'unknown'
  if (isWorse(after.verdict, before.verdict)) return isAsExpected(after) ? undefined : 'regressed'
  if (isWorse(before.verdict, after.verdict)) return 'fixed'
  return after.verdict === 'pass' ? undefined : 'stillFailing'
}
