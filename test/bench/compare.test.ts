import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { compareReports, describeRegression } from '../../src/bench/compare.ts'
import { parseManifest } from '../../src/bench/manifest.ts'
import { asStored, readReport } from '../../src/bench/stored-report.ts'
import { scratchFolders } from '../support/scratch.ts'
import { BASELINE, vector, VECTORS } from './support.ts'

const scratch = scratchFolders()
const manifest = parseManifest(vector('benchmark.json'), 'm.json')
manifest.scorer.maxMedianLatencyRegressionPct = 20

const read = (text: string, name = 'report.json') => readReport(join(scratch({ [name]: text }), name))

function report(edit: (report: any) => unknown = () => {}, name?: string) {
  const document = JSON.parse(vector(BASELINE))
  edit(document)
  return read(JSON.stringify(document), name)
}

test.each([
  [100, 120, 20, undefined],
  [100, 125, 25, '25.0% slower than the baseline; the limit is 20%'],
  [0, 0, 0, undefined],
  [0, 1, null, 'slower than the baseline; the limit is 20%'],
])('from %i ns to %i ns', async (before, after, latencyRegressionPct, failure) => {
  const taking = (ns: number) => report((it) => (it.cases[0].summary.medianLatencyNs = ns))
  const { comparison, warnings } = compareReports(manifest, await taking(before), await taking(after))
  expect(comparison.cases[0]).toMatchObject({ latencyRegressionPct })
  expect(describeRegression(comparison.cases[0]!, manifest.scorer)).toBe(failure)
  expect(comparison.passed).toBe(!failure)
  expect(warnings).toEqual([])
})

test.each<[string, string, (report: any) => unknown]>([
  ['suite-revision-differs', 'revision cases-0, the manifest of cases-1', (it) => (it.suite.revision = 'cases-0')],
  ['inputs-differ', ': key-order', (it) => (it.cases[0].argvSha256 = '0'.repeat(64))],
  ['inputs-differ', ': env', (it) => (it.cases[2].stdinSha256 = '0'.repeat(64))],
  ['environment-differs', 'node 22.19.0 (now 24.16.0)', (it) => (it.environment.node = '22.19.0')],
  ['environment-differs', 'concurrency 4 (now 1)', (it) => (it.runner.concurrency = 4)],
  ['environment-differs', 'platform unknown (now linux)', (it) => delete it.environment],
  ['cases-differ', 'the manifest lacks: old', (it) => it.cases.push({ ...it.cases[0], id: 'old' })],
  ['baseline-failed', ': exit3', (it) => (it.cases[3].summary.passRate = 0.5)],
])('a doubtful baseline still compares, with the warning %s (%s)', async (code, words, edit) => {
  const { comparison, warnings } = compareReports(manifest, await report(edit), await report())
  expect(warnings).toEqual([{ code, message: expect.stringContaining(words) }])
  expect(comparison.passed).toBe(true)
})

test('a report is called edited if its content no longer fits its name, not for its line ends', async () => {
  const name = basename(BASELINE)
  const edited = await report((it) => (it.cases[0].summary.medianLatencyNs *= 2), name)
  const checkedOut = await read(`\uFEFF${vector(BASELINE).replaceAll('\n', '\r\n')}`, name)
  expect(compareReports(manifest, edited, checkedOut).warnings).toEqual([
    { code: 'report-edited', message: 'the baseline report does not match the hash in its file name' },
  ])
})

test.each<[string, (report: any) => unknown]>([
  ['left out', (it) => it.cases.pop()],
  ['replaced by another', (it) => (it.cases[3].id = 'other')],
  ['replaced by a repeat', (it) => (it.cases[3] = it.cases[0])],
])('reports in which a case of the manifest is %s do not pass', async (_, edit) => {
  const { comparison, warnings } = compareReports(manifest, await report(edit), await report(edit))
  expect(comparison.passed).toBe(false)
  expect(warnings.map(({ message }) => message)).toContain('the current report lacks cases of the manifest: exit3')
})

test('another suite, another kind of file and unsound figures are errors; a bad description is not', async () => {
  const [other, sound] = [await report((it) => (it.suite.name = 'other')), await report()]
  expect(() => compareReports(manifest, other, sound)).toThrow('the baseline report is of suite other')
  await expect(read(vector('benchmark.json'))).rejects.toThrow('this is not a benchmark report')
  await expect(report((it) => (it.cases[1].summary.medianLatencyNs = '5'))).rejects.toThrow(
    'cases[1].summary.medianLatencyNs',
  )
  expect((await report((it) => (it.target = { name: 5, revision: 'v1' }))).target).toEqual({
    name: null,
    revision: 'v1',
    fingerprint: null,
  })
})

test('a report in memory compares as it would from its file', async () => {
  expect(asStored(JSON.parse(vector(BASELINE)))).toEqual(await readReport(join(VECTORS, BASELINE)))
})
