export interface Interval {
  estimate: number
  low: number
  high: number
}

export function median(values: ArrayLike<number>): number {
  const sorted = Float64Array.from(values).sort()
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2
}

/**
 * The centre of paired differences (Hodges-Lehmann), with the exact interval of Wilcoxon's signed-rank test.
 * Each bound is wrong with a chance of at most `risk`. It assumes only that the noise treats both sides alike,
 * so a run that stalls counts as one bad run, however long it takes. With too few differences for that risk, the bounds are infinite.
 */
export function centreOf(differences: readonly number[], risk: number): Interval {
  const averages = Float64Array.from(differences.flatMap((a, i) => differences.slice(i).map((b) => (a + b) / 2))).sort()
  const cut = criticalRankSum(differences.length, risk)
  return {
    estimate: median(averages),
    low: averages[cut] ?? -Infinity,
    high: averages[averages.length - 1 - cut] ?? Infinity,
  }
}

/** The largest sum that a random subset of the ranks 1 to n stays within with a chance of at most `risk`, else -1. */
function criticalRankSum(n: number, risk: number): number {
  const chances = new Float64Array((n * (n + 1)) / 2 + 1)
  chances[0] = 1
  for (let rank = 1; rank <= n; rank++) {
    for (let sum = chances.length - 1; sum >= 0; sum--) {
      chances[sum] = ((chances[sum] ?? 0) + (sum >= rank ? (chances[sum - rank] ?? 0) : 0)) / 2
    }
  }
  let total = 0
  return chances.findIndex((chance) => (total += chance) > risk) - 1
}
