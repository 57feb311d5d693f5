import type { CaseDigest, Scorer } from './manifest.ts'
import type { Run } from './run-once.ts'
import { median } from './statistics.ts'

export interface Summary {
  passRate: number
  passedRuns: number
  totalRuns: number
  medianLatencyNs: number
  minLatencyNs: number
  maxLatencyNs: number
  stableOutput: boolean
  passed: boolean
}

export interface Measurement {
  runs: Run[]
  summary: Summary
}

export interface OutputChecks {
  passRate: boolean
  outputStable: boolean
}

export function summarize(runs: Run[], scorer: Scorer): Measurement {
  const measured = runs.filter(({ phase }) => phase === 'measure')
  const durations = measured.map(({ durationNs }) => durationNs)
  const passedRuns = measured.filter(({ score }) => score.passed).length
  const figures = {
    passRate: passedRuns / measured.length,
    passedRuns,
    totalRuns: measured.length,
    medianLatencyNs: Math.round(median(durations)),
    minLatencyNs: Math.min(...durations),
    maxLatencyNs: Math.max(...durations),
    stableOutput: new Set(measured.map(({ stdout }) => stdout.sha256)).size === 1,
  }
  const { passRate, outputStable } = checkOutput(figures, scorer)
  return { runs, summary: { ...figures, passed: passRate && outputStable } }
}

export function checkOutput(summary: Pick<Summary, 'passRate' | 'stableOutput'>, scorer: Scorer): OutputChecks {
  return {
    passRate: summary.passRate >= scorer.minPassRate,
    outputStable: summary.stableOutput || !scorer.requireStableOutput,
  }
}

/** Why a case failed, in one line. Nothing if it passed. */
export function describeFailure(
  { runs, summary }: Measurement,
  expected: CaseDigest['expected'],
  scorer: Scorer,
): string | undefined {
  if (summary.passed) return undefined
  const failed = runs.find(({ phase, score }) => phase === 'measure' && !score.passed)
  if (!failed || checkOutput(summary, scorer).passRate) return 'stdout differs from run to run'
  return `${summary.totalRuns - summary.passedRuns} of ${summary.totalRuns} runs failed: ${causeOf(failed, expected)}`
}

function causeOf(run: Run, expected: CaseDigest['expected']): string {
  const { checks } = run.score
  if (run.outputLimited) return 'printed more than runner.maxOutputBytes'
  if (run.timedOut) return 'still running after runner.timeoutMs'
  if (run.signal) return `killed by ${run.signal}`
  if (!checks.exitCode) return `exit code ${run.exitCode}, expected ${expected.exitCode}`
  if (checks.stdoutSha256 === false) return `stdout has another SHA-256, ${run.stdout.sha256}`
  if (checks.stderrSha256 === false) return `stderr has another SHA-256, ${run.stderr.sha256}`
  if (!run.stdout.jsonlValid) return 'a line of stdout is not JSON'
  return `${run.stdout.jsonlLines} lines of JSON, expected ${expected.stdoutJsonlLines}`
}
