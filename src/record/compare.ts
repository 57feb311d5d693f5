import { ASKED_FOR_STAGES, FIRST_STAGES, isPreventedCheck, type Baseline } from './baseline.ts'
import { rowFinder, type TargetKey } from './find-row.ts'
import type { Finding } from './findings.ts'
import { baselineFields, isAsExpected, nameOf, type MatrixRow } from './matrix.ts'
import { isWorse, meetsExpectation, verdictOf, type Verdict } from './verdict.ts'

export interface Change {
  before?: MatrixRow
  after?: MatrixRow
}

export interface Changes {
  regressed: Change[]
  /** Not a regression, but a stage that the earlier run did not check has found something. */
  newlyChecked: Change[]
  fixed: Change[]
  stillFailing: Change[]
  /** One side is `unknown` or lacks a check that decides, so nothing can be said. */
  unknown: Change[]
  new: Change[]
  gone: Change[]
}

export interface Comparison extends Changes {
  /** How many of the later run's drives could be compared, and how many it has. */
  compared: number
  total: number
}

export type Outcome = Pick<MatrixRow, 'verdict' | 'asExpected' | 'findings' | 'expect'>
export type KindOfChange = Exclude<keyof Changes, 'gone'> | 'unchanged'

export const wasCompared = (kind: KindOfChange): boolean => kind !== 'new' && kind !== 'unknown'

export const hasVerdict = (baseline: Baseline['verdict'] | undefined): boolean =>
  baseline !== undefined && baseline !== 'absent' && baseline !== 'unknown'

export function baselineOf(row: MatrixRow | undefined): Baseline {
  if (!row) return { verdict: 'absent' }
  const stages = [...new Set([...(row.checked ?? FIRST_STAGES), ...ASKED_FOR_STAGES])]
  return { verdict: row.verdict, checked: { stages, verdict: verdictIn(stages, row) } }
}

/** The baseline that a row was held against, in a run that had one. */
export function storedBaseline(row: Pick<MatrixRow, 'baseline' | 'baselineChecked'>): Baseline | undefined {
  return row.baseline && { verdict: row.baseline, checked: row.baselineChecked }
}

function verdictIn(stages: readonly string[], { verdict, findings }: Outcome): Verdict {
  return findings?.length ? verdictOf(findings.filter(({ stage }) => stages.includes(stage))) : verdict
}

/** The findings that can be held against the baseline, and those of stages that it did not check. */
export function splitFindings(
  { findings = [] }: Outcome,
  baseline: Baseline | undefined,
): { comparable: Finding[]; newlyChecked: Finding[] } {
  if (!baseline?.checked) return { comparable: findings, newlyChecked: [] }
  const { stages } = baseline.checked
  const seen = findings.filter((finding) => !isPreventedCheck(finding))
  return {
    comparable: seen.filter(({ stage }) => stages.includes(stage)),
    newlyChecked: seen.filter(
      ({ stage, code, severity }) => !stages.includes(stage) && code !== 'not-checked' && severity !== 'note',
    ),
  }
}

/** The only way to tell a regression. Tests, exit codes and reports all ask here, so they agree. */
export function kindOfChange(after: Outcome, baseline: Baseline): KindOfChange {
  if (baseline.verdict === 'absent') return 'new'
  const { comparable, newlyChecked } = splitFindings(after, baseline)
  const then = baseline.checked?.verdict ?? baseline.verdict
  const now = after.findings?.length ? verdictOf(comparable) : after.verdict
  if ([baseline.verdict, after.verdict, now].includes('unknown')) return 'unknown'
  const isAllowed = isAsExpected(after) || meetsExpectation(comparable, after.expect ?? [])
  if (isWorse(now, then) && !isAllowed) return 'regressed'
  if (newlyChecked.length > 0) return 'newlyChecked'
  // If it is not the plugin that got worse, then a check that was made before was not made now.
  if (isWorse(after.verdict, baseline.verdict)) return isWorse(now, then) ? 'unchanged' : 'unknown'
  if (isWorse(baseline.verdict, after.verdict)) return 'fixed'
  return after.verdict === 'pass' ? 'unchanged' : 'stillFailing'
}

/**
 * Also returns the later rows, each with its baseline. Where they are only a part of their run, as in a shard,
 * `planned` is all of its targets.
 */
export function compareMatrices(
  before: { rows: readonly MatrixRow[] },
  after: { rows: readonly MatrixRow[] },
  planned: readonly TargetKey[] = after.rows,
): { comparison: Comparison; rows: MatrixRow[] } {
  const changes: Changes = {
    regressed: [],
    newlyChecked: [],
    fixed: [],
    stillFailing: [],
    unknown: [],
    new: [],
    gone: [],
  }
  const findBefore = rowFinder(before.rows, planned)
  const names = new Set(planned.flatMap(({ id, target }) => [id, target]))
  let compared = 0
  const rows = after.rows.map((given) => {
    const earlier = findBefore(given)
    const baseline = baselineOf(earlier)
    const row = { ...given, ...baselineFields(baseline) }
    const kind = kindOfChange(row, baseline)
    if (wasCompared(kind)) compared++
    if (earlier) names.add(nameOf(earlier))
    if (kind !== 'unchanged' && !(kind === 'fixed' && isOnlyCheckedLess(earlier, row)))
      changes[kind].push({ before: earlier, after: row })
    return row
  })
  changes.gone = before.rows.filter((row) => !names.has(nameOf(row))).map((row) => ({ before: row }))
  return { comparison: { ...changes, compared, total: rows.length }, rows }
}

/** Switching off the stage that failed fixes nothing. */
function isOnlyCheckedLess(before: MatrixRow | undefined, { checked, verdict }: MatrixRow): boolean {
  return before !== undefined && checked !== undefined && !isWorse(verdictIn(checked, before), verdict)
}
