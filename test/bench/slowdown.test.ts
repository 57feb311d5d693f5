import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { judgeSlowdown, planSampling } from '../../src/bench/slowdown.ts'
import { centreOf } from '../../src/bench/statistics.ts'

test('the 95% interval is right for a textbook sample', () => {
  // Hollander and Wolfe (1973): depression scores of nine patients, before and after treatment.
  const before = [1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3]
  const after = [0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29]
  const interval = centreOf(
    before.map((score, i) => score - after[i]!),
    0.025,
  )
  expect(interval).toEqual({
    estimate: expect.closeTo(0.46, 6),
    low: expect.closeTo(0.01, 6),
    high: expect.closeTo(0.786, 6),
  })
})

test.each([0.001, 0.025, 0.1])(
  'over every way that noise could fall, a bound is wrong at most %f of the time',
  (risk) => {
    const sizes = [1, 2.1, 3.7, 4.3, 6.9, 8.3, 13.1, 17.9, 29.3, 101]
    const ways = Array.from({ length: 1024 }, (_, signs) =>
      centreOf(
        sizes.map((size, i) => ((signs >> i) & 1 ? size : -size)),
        risk,
      ),
    )
    for (const wrong of [ways.filter(({ low }) => low > 0), ways.filter(({ high }) => high < 0)]) {
      expect(wrong.length / 1024).toBeLessThanOrEqual(risk)
      expect(wrong.length / 1024).toBeGreaterThan(risk * 0.9)
    }
  },
)

test.each([
  [1, 'within-limit'],
  [1.19, 'within-limit'],
  [1.21, 'slower'],
])('a steady ratio of %f is %s', (ratio, outcome) => {
  expect(judgeSlowdown(Array(10).fill(ratio), 20, 0.01)).toMatchObject({
    outcome,
    estimatePct: expect.closeTo((ratio - 1) * 100),
  })
})

test('an estimate past the limit is not enough', () => {
  const ratios = [0.7, 0.9, 1.1, 1.2, 1.3, 1.35, 1.5, 1.7, 1.9, 2.4]
  const { estimatePct, outcome } = judgeSlowdown(ratios, 20, 0.01)
  expect(estimatePct).toBeGreaterThan(20)
  expect(outcome).toBe('undecided')
})

test.each([0, 3])('%i pairs decide nothing', (pairs) => {
  expect(judgeSlowdown(Array(pairs).fill(9), 20, 0.01)).toMatchObject({
    lowPct: null,
    highPct: null,
    outcome: 'undecided',
  })
})

test('two stalls of any length in twenty pairs change no outcome', async () => {
  const stalls = fc.array(fc.double({ min: 0.001, max: 1000, noNaN: true }), { minLength: 2, maxLength: 2 })
  await fc.assert(
    fc.property(stalls, (ratios) => {
      expect(judgeSlowdown([...ratios, ...Array(18).fill(1)], 20, 0.025).outcome).toBe('within-limit')
      expect(judgeSlowdown([...ratios, ...Array(18).fill(1.5)], 20, 0.025).outcome).toBe('slower')
    }),
    { seed: 7 },
  )
})

test('looks and cases share one risk', () => {
  expect(planSampling(50, 5)).toEqual({ looks: [10, 20, 40, 50], riskPerLook: 0.025 / 20 })
  expect(planSampling(10, 1)).toEqual({ looks: [10], riskPerLook: 0.025 })
})
