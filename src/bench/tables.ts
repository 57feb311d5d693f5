import { renderTable } from '../support/table.ts'
import { describeRegression, type Comparison } from './compare.ts'
import type { Report } from './measure.ts'
import { describePairedFailure, type PairedComparison } from './paired.ts'
import { describeFailure } from './score.ts'
import { describeSlowdown, signedPct } from './slowdown.ts'

export function reportTable({ cases, scorer }: Report): string {
  const rows = cases.map((entry) => {
    const { passedRuns, totalRuns, medianLatencyNs, minLatencyNs, maxLatencyNs } = entry.summary
    const times = [medianLatencyNs, minLatencyNs, maxLatencyNs].map(milliseconds)
    return [entry.id, `${passedRuns}/${totalRuns}`, ...times, result(describeFailure(entry, entry.expected, scorer))]
  })
  return table(['case', 'passed', 'median', 'min', 'max', 'result'], rows)
}

export function comparisonTable({ cases, scorer }: Comparison): string {
  const rows = cases.map((entry) => {
    const figures =
      'error' in entry
        ? ['', '', '']
        : [
            milliseconds(entry.baseline.medianLatencyNs),
            milliseconds(entry.current.medianLatencyNs),
            signedPct(entry.latencyRegressionPct),
          ]
    return [entry.id, ...figures, result(describeRegression(entry, scorer))]
  })
  return table(['case', 'baseline', 'current', 'change', 'result'], rows)
}

export function pairedTable({ cases, scorer }: PairedComparison): string {
  const rows = cases.map((entry) => [
    entry.id,
    String(entry.current.summary.totalRuns),
    milliseconds(entry.baseline.summary.medianLatencyNs),
    milliseconds(entry.current.summary.medianLatencyNs),
    entry.slowdown ? describeSlowdown(entry.slowdown) : '',
    entry.slowdown?.outcome === 'undecided' ? 'undecided' : result(describePairedFailure(entry, scorer)),
  ])
  return table(['case', 'pairs', 'baseline', 'current', 'change (interval)', 'result'], rows)
}

const milliseconds = (nanoseconds: number): string => `${(nanoseconds / 1e6).toFixed(1)} ms`
const result = (failure: string | undefined): string => (failure ? `FAIL  ${failure}` : 'pass')

/** The first and last columns are text; those between are figures, set flush right. */
function table(head: string[], body: string[][]): string {
  return renderTable([head, ...body], { isFigures: (column) => column > 0 && column < head.length - 1 })
}
