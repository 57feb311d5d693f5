import pLimit from 'p-limit'
import type { Baseline } from '../record/baseline.ts'
import { baselineOf } from '../record/compare.ts'
import { rowFinder, type RowKey } from '../record/find-row.ts'
import { isAsExpected, type Matrix } from '../record/matrix.ts'
import type { ReportStore } from '../record/store.ts'
import type { Job } from '../stages/job.ts'
import { FILES_AT_ONCE } from '../support/files.ts'
import { localManifest } from '../targets/local-manifest.ts'
import type { Plan } from '../targets/plan.ts'
import type { SuiteOptions } from './options.ts'

/** What earlier runs say about a drive. */
export type History = (key: RowKey) => Pick<Job, 'reusable' | 'baseline'>

const SAME_DRIVE = ['id', 'target', 'harness', 'harnessName', 'profile'] as const

export async function readHistory(
  store: ReportStore,
  { resume, rerunFailed }: SuiteOptions,
  plan: Plan,
  baseline: Matrix | undefined,
): Promise<History> {
  const stored = resume ? await storedRecords(store) : new Map<string, Job['reusable']>()
  const inLatest = rowFinder(rerunFailed ? (await store.matrix()).rows : [])
  const inBaseline = baseline && (await baselineFinder(baseline, plan))
  return (key) => {
    const last = inLatest(key)
    const kept = last && SAME_DRIVE.every((field) => last[field] === key[field]) && isAsExpected(last)
    // What failed is driven again even though nothing about it has changed.
    const reusable = kept && last.runId ? [{ runId: last.runId }] : last ? [] : (stored.get(key.id ?? '') ?? [])
    return { reusable, baseline: inBaseline?.(key) }
  }
}

/** A test must know its baseline before the install tells us the package, so local ones are looked into. */
async function baselineFinder({ rows }: Matrix, plan: Plan): Promise<(key: RowKey) => Baseline> {
  const ids = new Set(rows.map(({ id }) => id))
  const targets = await pLimit(FILES_AT_ONCE).map(plan.targets, async ({ id, spec }) => ({
    id,
    target: spec.text,
    kind: spec.kind,
    package: ids.has(id) ? undefined : (await localManifest(spec))?.name,
  }))
  const byId = new Map(targets.map((target) => [target.id, target]))
  const find = rowFinder(rows, targets)
  return (key) => {
    const target = byId.get(key.id ?? '')
    return { ...baselineOf(find({ ...target, ...key })), package: target?.package }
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
