import { caseOutcome, type CaseResult } from '../record/case-result.ts'
import type { ReportStore } from '../record/store.ts'
import { duration, listed } from '../support/wording.ts'
import { NO_PLUGIN } from '../targets/integration.ts'
import type { FoundCase } from './case-files.ts'

export interface CaseRun extends CaseResult {
  runId: string
  at: string
  target: string
  /** False for a run of the cases alone. */
  hasPlugin: boolean
  harness: string
}

/** Every stored run of each case, by its name, oldest first. */
export async function caseRuns(store: ReportStore): Promise<Map<string, CaseRun[]>> {
  const runs = await store.fromRecords(({ run, target, stages }, runId): CaseRun[] => {
    const where = { runId, at: run.finishedAt, target: target.id ?? target.spec, harness: run.harnessVersion }
    return (stages.cases?.results ?? []).map((result) => ({
      ...result,
      ...where,
      hasPlugin: target.spec !== NO_PLUGIN,
    }))
  })
  return Map.groupBy(
    runs.sort((a, b) => a.at.localeCompare(b.at)),
    ({ name }) => name,
  )
}

export function caseListTable(
  cases: FoundCase[],
  runs: Map<string, CaseRun[]>,
  fileLabel: (file: string) => string,
): string[][] {
  const rows = cases.map((it) => {
    const last = runs.get(it.name)?.at(-1)
    const result = 'problem' in it ? `invalid: ${it.problem}` : last ? caseOutcome(last) : 'never run'
    return [it.name, fileLabel(it.file), 'value' in it ? it.value.model : '', last ? minuteOf(last.at) : '', result]
  })
  return [['Case', 'File', 'Model', 'Last run', 'Result'], ...rows]
}

/** Each run beside the one before it. */
export function historyTable(runs: CaseRun[]): string[][] {
  const rows = runs.map((run, index) => {
    const before = runs[index - 1] ?? run
    const figure = (name: 'steps' | 'totalTokens'): string => {
      const change = run[name] - before[name]
      return change === 0 ? String(run[name]) : `${run[name]} (${change > 0 ? '+' : ''}${change})`
    }
    const [now, then] = [new Set(run.changedFiles), new Set(before.changedFiles)]
    const moved = [
      ...[...now.difference(then)].map((path) => `+${path}`),
      ...[...then.difference(now)].map((path) => `-${path}`),
    ]
    const files = moved.length > 0 ? `${run.changedFileCount} (${listed(moved, 4)})` : String(run.changedFileCount)
    return [
      minuteOf(run.at),
      run.target,
      run.harness,
      run.model,
      caseOutcome(run),
      figure('steps'),
      figure('totalTokens'),
      duration(run.durationMs),
      files,
    ]
  })
  return [['When', 'Target', 'dsh', 'Model', 'Result', 'Steps', 'Tokens', 'Time', 'Files'], ...rows]
}

export const minuteOf = (time: string): string => `${time.slice(0, 16).replace('T', ' ')}Z`
