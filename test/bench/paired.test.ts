import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describePairedFailure, measurePaired } from '../../src/bench/paired.ts'
import { scratchFolders } from '../support/scratch.ts'
import { manifestOf, withProgram } from './support.ts'

const scratch = scratchFolders()
const revisions = (baseline: string, current: string) => ({
  baselineRoot: withProgram(scratch(), baseline),
  root: withProgram(scratch(), current),
})

test('the sides take turns, one at a time, and stop at the first look that decides', async () => {
  const log = join(scratch(), 'log')
  const manifest = manifestOf({
    runner: { warmup: 1, concurrency: 8 },
    scorer: { maxMedianLatencyRegressionPct: 1000 },
    benchCase: { argv: [log] },
  })
  const { comparison, warnings } = await measurePaired(
    manifest,
    revisions('printf b >> "$1"; sleep 0.03; echo 1', 'printf c >> "$1"; echo 1'),
  )
  expect(readFileSync(log, 'utf8')).toBe(`bc${'bccb'.repeat(5)}`)
  expect(comparison).toMatchObject({ passed: true, cases: [{ slowdown: { outcome: 'within-limit' } }] })
  expect(comparison.baseline.fingerprint).not.toBe(comparison.current.fingerprint)
  expect(warnings).toEqual([])
})

test('a plain slowdown fails', async () => {
  const { comparison } = await measurePaired(manifestOf(), revisions('echo 1', 'sleep 0.15; echo 1'))
  expect(comparison.passed).toBe(false)
  expect(describePairedFailure(comparison.cases[0]!, comparison.scorer)).toBe('slower, past the limit of 20%')
})

test('a case that the pairs cannot decide passes with a warning', async () => {
  const everyOtherRun = (parity: number) => `echo >> log; [ $(($(wc -l < log) % 2)) = ${parity} ] && sleep 0.1; echo 1`
  const { comparison, warnings } = await measurePaired(manifestOf(), {
    ...revisions(everyOtherRun(0), everyOtherRun(1)),
    maxPairs: 12,
  })
  expect(comparison.passed).toBe(true)
  expect(warnings).toEqual([{ code: 'undecided', message: expect.stringMatching(/^one: 12 pairs cannot tell/) }])
})

test.each([
  ['echo 1', 'exit 4', '10 of 10 runs failed: exit code 4, expected 0'],
  ['exit 4', 'echo 1', 'nothing to compare with; in the baseline, 10 of 10 runs failed: exit code 4, expected 0'],
])('the time of a wrong answer is not compared: %s, then %s', async (baseline, current, failure) => {
  const { comparison } = await measurePaired(manifestOf(), revisions(baseline, current))
  expect(comparison).toMatchObject({ passed: false, cases: [{ slowdown: null }] })
  expect(describePairedFailure(comparison.cases[0]!, comparison.scorer)).toBe(failure)
})

test.each([9, 321, 10.5, NaN])('%f is refused as the most pairs', async (maxPairs) => {
  await expect(measurePaired(manifestOf(), { ...revisions('', ''), maxPairs })).rejects.toThrow('from 10 to 320')
})
