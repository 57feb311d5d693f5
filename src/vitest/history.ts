import { rowFinder, type RowKey } from '../record/compare.ts'
import { isAsExpected, type Matrix } from '../record/matrix.ts'
import type { ReportStore } from '../record/store.ts'
import type { Job } from '../stages/job.ts'
import type { SuiteOptions } from './options.ts'

/** What earlier runs say about a drive. */
export type History = (key: RowKey) => Pick<Job, 'reusable' | 'baseline'>

const SAME_DRIVE = ['id', 'target', 'harness', 'harnessName', 'profile'] as const

export async function readHistory(
  store: ReportStore,
  { resume, rerunFailed }: SuiteOptions,
  baseline: Matrix | undefined,
): Promise<History> {
  const stored = resume ? await storedRecords(store) : new Map<string, Job['reusable']>()
  const inLatest = rowFinder(rerunFailed ? (await store.matrix()).rows : [])
  const inBaseline = baseline && rowFinder(baseline.rows)
  return (key) => {
    const last = inLatest(key)
    const kept = last && SAME_DRIVE.every((field) => last[field] === key[field]) && isAsExpected(last)
    // What failed is driven again even though nothing about it has changed.
    const reusable = kept && last.runId ? [{ runId: last.runId }] : last ? [] : (stored.get(key.id ?? '') ?? [])
    return { reusable, baseline: inBaseline && (inBaseline(key)?.verdict ?? 'absent') }
  }
}

/** By target id, the newest first. An `unknown` is no result, and is never reused. */
async function storedRecords(store: ReportStore): Promise<Map<string, Job['reusable']>> {
  const found = await store.fromRecords(({ run: { inputs, finishedAt }, target, verdict }, runId) =>
    inputs === undefined || verdict === 'unknown' ? [] : [{ id: target.id ?? '', runId, inputs, finishedAt }],
  )
  return Map.groupBy(
    found.sort((a, b) => b.finishedAt.localeCompare(a.finishedAt)),
    ({ id }) => id,
  )
}
