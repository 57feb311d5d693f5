import { centreOf } from './statistics.ts'

export const PAIR_LIMITS = { min: 10, default: 80, max: 320 } as const

/** The chance that a whole comparison calls any case slower which is in truth within the limit. */
const FALSE_ALARM_RISK = 0.025

export interface Slowdown {
  /** In percent of the baseline's time. Null where there are too few pairs to say. */
  estimatePct: number | null
  lowPct: number | null
  highPct: number | null
  outcome: 'slower' | 'within-limit' | 'undecided'
}

export interface SamplingPlan {
  /** After how many pairs to look at the interval. Sampling stops at the first look that decides. */
  looks: number[]
  /** Each look at each case is one more chance to be wrong, so they share the risk. */
  riskPerLook: number
}

export function planSampling(maxPairs: number, caseCount: number): SamplingPlan {
  const looks: number[] = []
  for (let pairs = PAIR_LIMITS.min; pairs < maxPairs; pairs *= 2) looks.push(pairs)
  looks.push(maxPairs)
  return { looks, riskPerLook: FALSE_ALARM_RISK / looks.length / caseCount }
}

/** Judges the ratios of current to baseline time, one per pair. Load multiplies times, so it works on logarithms. */
export function judgeSlowdown(ratios: readonly number[], limitPct: number, risk: number): Slowdown {
  const { estimate, low, high } = centreOf(ratios.map(Math.log), risk)
  const limit = Math.log1p(limitPct / 100)
  return {
    estimatePct: toPercent(estimate),
    lowPct: toPercent(low),
    highPct: toPercent(high),
    outcome: low > limit ? 'slower' : high <= limit ? 'within-limit' : 'undecided',
  }
}

/** As in `+48.2% (+41.0% to +55.9%)`. */
export function describeSlowdown({ estimatePct, lowPct, highPct }: Slowdown): string {
  const interval = lowPct === null ? 'too few pairs for an interval' : `${signedPct(lowPct)} to ${signedPct(highPct)}`
  return `${signedPct(estimatePct)} (${interval})`
}

export function signedPct(percent: number | null): string {
  return percent === null ? '?' : `${percent < 0 ? '' : '+'}${percent.toFixed(1)}%`
}

function toPercent(logRatio: number): number | null {
  return Number.isFinite(logRatio) ? Math.expm1(logRatio) * 100 : null
}
