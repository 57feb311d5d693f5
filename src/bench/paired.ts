import { UsageError } from '../support/errors.ts'
import { digestCase, type BenchCase, type CaseDigest, type Manifest } from './manifest.ts'
import { slotsOf, type MeasureOptions } from './measure.ts'
import { ENVIRONMENT_POLICY, runOnce, type Run, type Slot } from './run-once.ts'
import { describeFailure, summarize, type Measurement } from './score.ts'
import {
  describeSlowdown,
  judgeSlowdown,
  PAIR_LIMITS,
  planSampling,
  type SamplingPlan,
  type Slowdown,
} from './slowdown.ts'
import { openSubject, type Inspection, type Subject } from './subject.ts'
import type { Warning } from './warnings.ts'

export interface PairedOptions extends MeasureOptions {
  /** Another checkout, holding the revision to compare with. The same manifest runs in both. */
  baselineRoot: string
  maxPairs?: number
}

export interface PairedCase extends CaseDigest {
  baseline: Measurement
  current: Measurement
  /** Null if either side failed the case: the time of a wrong answer means nothing. */
  slowdown: Slowdown | null
  passed: boolean
}

type Revision = Pick<Inspection['target'], 'files' | 'fingerprint'> & { executableSha256: string }

export interface PairedComparison extends Omit<Inspection, 'target' | 'runner' | 'cases'> {
  kind: 'dsh-drive.paired-comparison'
  target: { name: string; revision: string }
  runner: Omit<Manifest['runner'], 'repeat' | 'concurrency'> & { environmentPolicy: typeof ENVIRONMENT_POLICY }
  sampling: SamplingPlan
  baseline: Revision
  current: Revision
  cases: PairedCase[]
  passed: boolean
}

type Sides<T> = Record<'baseline' | 'current', T>

/** Runs two revisions in turn, one process at a time, so that whatever else the machine does slows both alike. */
export async function measurePaired(
  manifest: Manifest,
  options: PairedOptions,
): Promise<{ comparison: PairedComparison; warnings: Warning[] }> {
  const { maxPairs = PAIR_LIMITS.default } = options
  if (!Number.isInteger(maxPairs) || maxPairs < PAIR_LIMITS.min || maxPairs > PAIR_LIMITS.max) {
    throw new UsageError(`the most pairs per case must be a whole number from ${PAIR_LIMITS.min} to ${PAIR_LIMITS.max}`)
  }
  const subjects = {
    current: await openSubject(manifest, options),
    baseline: await openSubject(manifest, { ...options, root: options.baselineRoot }),
  }
  const sampling = planSampling(maxPairs, manifest.cases.length)
  const cases: PairedCase[] = []
  for (const benchCase of manifest.cases)
    cases.push(await measureCase(manifest, benchCase, subjects, sampling, options))

  const { manifestSha256, suite, target, environment, runner, scorer } = subjects.current.inspection
  const { executable, cwd, warmup, timeoutMs, maxOutputBytes } = runner
  return {
    comparison: {
      schemaVersion: 1,
      kind: 'dsh-drive.paired-comparison',
      manifestSha256,
      suite,
      target: { name: target.name, revision: target.revision },
      environment,
      runner: { executable, cwd, warmup, timeoutMs, maxOutputBytes, environmentPolicy: ENVIRONMENT_POLICY },
      scorer,
      sampling,
      baseline: revisionOf(subjects.baseline),
      current: revisionOf(subjects.current),
      cases,
      passed: cases.every(({ passed }) => passed),
    },
    warnings: cases.flatMap(({ id, slowdown, current }): Warning[] => {
      if (slowdown?.outcome !== 'undecided') return []
      const message = `${id}: ${current.summary.totalRuns} pairs cannot tell whether ${describeSlowdown(slowdown)} is past the limit of ${scorer.maxMedianLatencyRegressionPct}%`
      return [{ code: 'undecided', message }]
    }),
  }
}

/** Why a paired case failed, in one line. Nothing if it passed. */
export function describePairedFailure(entry: PairedCase, scorer: Manifest['scorer']): string | undefined {
  if (entry.passed) return undefined
  if (entry.slowdown) return `slower, past the limit of ${scorer.maxMedianLatencyRegressionPct}%`
  return (
    describeFailure(entry.current, entry.expected, scorer) ??
    `nothing to compare with; in the baseline, ${describeFailure(entry.baseline, entry.expected, scorer)}`
  )
}

async function measureCase(
  { runner, scorer }: Manifest,
  benchCase: BenchCase,
  subjects: Sides<Subject>,
  { looks, riskPerLook }: SamplingPlan,
  { signal, onProgress }: MeasureOptions,
): Promise<PairedCase> {
  const runs: Sides<Run[]> = { baseline: [], current: [] }
  const ratios: number[] = []
  const runPair = async (slot: Slot, of: number): Promise<void> => {
    onProgress?.({ caseId: benchCase.id, ...slot, of })
    const run = (side: keyof typeof runs): Promise<Run> => runOnce(subjects[side], benchCase, slot, signal)
    // The sides take turns to go first, which cancels drift and any gain from going second.
    const { baseline, current } =
      slot.index % 2 === 0
        ? { baseline: await run('baseline'), current: await run('current') }
        : { current: await run('current'), baseline: await run('baseline') }
    runs.baseline.push(baseline)
    runs.current.push(current)
    if (slot.phase === 'measure' && baseline.score.passed && current.score.passed) {
      ratios.push(current.durationNs / baseline.durationNs)
    }
  }
  const look = (): PairedCase => {
    const [baseline, current] = [summarize(runs.baseline, scorer), summarize(runs.current, scorer)]
    const comparable = baseline.summary.passed && current.summary.passed
    const slowdown = comparable ? judgeSlowdown(ratios, scorer.maxMedianLatencyRegressionPct, riskPerLook) : null
    return {
      ...digestCase(benchCase),
      baseline,
      current,
      slowdown,
      passed: comparable && slowdown?.outcome !== 'slower',
    }
  }

  const maxPairs = Math.max(...looks)
  for (const slot of slotsOf('warmup', runner.warmup)) await runPair(slot, runner.warmup)
  for (const slot of slotsOf('measure', maxPairs)) {
    await runPair(slot, maxPairs)
    if (looks.includes(slot.index + 1) && look().slowdown?.outcome !== 'undecided') break
  }
  return look()
}

function revisionOf({ inspection: { target, runner } }: Subject): Revision {
  return { files: target.files, fingerprint: target.fingerprint, executableSha256: runner.executableSha256 }
}
