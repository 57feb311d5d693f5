import { UsageError } from '../support/errors.ts'
import type { Manifest, Scorer } from './manifest.ts'
import { checkOutput, type OutputChecks } from './score.ts'
import type { StoredReport } from './stored-report.ts'
import { warningsFor, type Warning } from './warnings.ts'

type Figures = StoredReport['cases'][number]['summary']

export type CaseComparison =
  | {
      id: string
      baseline: Figures
      current: Figures
      /** Null when the baseline took no time at all. */
      latencyRegressionPct: number | null
      checks: OutputChecks & { latency: boolean }
      passed: boolean
    }
  | { id: string; passed: false; error: { code: 'BASELINE_CASE_MISSING' } }

interface Side {
  reportSha256: string
  target: StoredReport['target']
}

export interface Comparison {
  schemaVersion: 1
  kind: 'dsh.benchmark-comparison'
  manifestSha256: string
  scorer: Scorer
  suite: Manifest['suite']
  baseline: Side
  current: Side
  cases: CaseComparison[]
  passed: boolean
}

/** Compares the medians of two reports, by the limits that the manifest sets now. */
export function compareReports(
  manifest: Manifest,
  baseline: StoredReport,
  current: StoredReport,
): { comparison: Comparison; warnings: Warning[] } {
  const { suite, scorer } = manifest
  for (const [side, report] of Object.entries({ baseline, current })) {
    if (report.suite.name !== suite.name) {
      throw new UsageError(`the ${side} report is of suite ${report.suite.name}, the manifest of ${suite.name}`)
    }
  }
  const before = new Map(baseline.cases.map(({ id, summary }) => [id, summary]))
  const cases = current.cases.map(({ id, summary }) => compareCase(id, before.get(id), summary, scorer))
  const compared = new Set(cases.map(({ id }) => id))
  const complete = cases.length === manifest.cases.length && manifest.cases.every(({ id }) => compared.has(id))
  return {
    comparison: {
      schemaVersion: 1,
      kind: 'dsh.benchmark-comparison',
      manifestSha256: manifest.sha256,
      scorer,
      suite,
      baseline: { reportSha256: baseline.sha256, target: baseline.target },
      current: { reportSha256: current.sha256, target: current.target },
      cases,
      passed: complete && cases.every(({ passed }) => passed),
    },
    warnings: warningsFor(manifest, baseline, current),
  }
}

/** Why a comparison of one case failed, in one line. Nothing if it passed. */
export function describeRegression(entry: CaseComparison, scorer: Scorer): string | undefined {
  if ('error' in entry) return 'not in the baseline'
  if (!entry.checks.passRate)
    return `pass rate ${Number(entry.current.passRate.toFixed(3))}, below ${scorer.minPassRate}`
  if (!entry.checks.outputStable) return 'stdout differs from run to run'
  if (entry.checks.latency) return undefined
  const slowdown = entry.latencyRegressionPct?.toFixed(1).concat('% ') ?? ''
  return `${slowdown}slower than the baseline; the limit is ${scorer.maxMedianLatencyRegressionPct}%`
}

function compareCase(id: string, baseline: Figures | undefined, current: Figures, scorer: Scorer): CaseComparison {
  if (!baseline) return { id, passed: false, error: { code: 'BASELINE_CASE_MISSING' } }
  const latencyRegressionPct = changePct(baseline.medianLatencyNs, current.medianLatencyNs)
  const checks = {
    ...checkOutput(current, scorer),
    latency: latencyRegressionPct !== null && latencyRegressionPct <= scorer.maxMedianLatencyRegressionPct,
  }
  return { id, baseline, current, latencyRegressionPct, checks, passed: Object.values(checks).every(Boolean) }
}

function changePct(before: number, after: number): number | null {
  if (before === 0) return after === 0 ? 0 : null
  // The result is hashed unrounded, so the order of these operations is part of the format.
  return ((after - before) / before) * 100
}
