import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { harnessesOr, longTest } from '../support/long-run.ts'
import { driveTargets, NPM_DSH, outcomeLike, outcomeOf, toolModule, writePlugin } from '../support/plugins.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()

describe.for(harnessesOr())('costs on dsh %s', (dsh) => {
  let run
  beforeAll(async () => {
    const cwd = scratch()
    const talks = `export const inject = ['systemPrompt']
      export function apply(ctx) { ctx.systemPrompt.section({ name: 'talks', order: 500, text: 'x'.repeat(5000) }) }`
    const targets = [
      writePlugin(cwd, 'idle'),
      {
        spec: writePlugin(cwd, 'tool', { js: toolModule('ping'), files: { 'data.bin': 'x'.repeat(200_000) } }),
        budgets: { installBytes: 100_000, toolBytes: 1000 },
      },
      { spec: writePlugin(cwd, 'talks', { js: talks }), budgets: { promptBytes: 4000 } },
      writePlugin(cwd, 'slow', {
        js: 'export async function apply() { await new Promise((done) => setTimeout(done, 600)) }',
      }),
    ]
    run = await driveTargets(cwd, { targets }, ['--dsh', dsh])
  })

  test('a plugin that does nothing adds nothing to a request', () => {
    expect(run.record('idle').costs).toMatchObject({ toolBytes: 0, promptBytes: 0, requestBytes: 0 })
  })

  test('each cost is measured, and only one that is over its budget is a finding', () => {
    expect(run.record('tool').costs.toolBytes).toBeGreaterThan(50)
    expect(run.record('talks').costs.promptBytes).toBeCloseTo(5000, -2)
    expect(run.record('slow').costs.loadMs).toBeGreaterThan(590)
    expect(outcomeOf(run.record('tool'))).toEqual(outcomeLike(['partial', ['over-budget', 'installBytes']]))
    expect(outcomeOf(run.record('talks'))).toEqual(outcomeLike(['partial', ['over-budget', 'promptBytes']]))
  })
})

longTest('benchmarks run last and alone, against the installed copy, with a test per case', async () => {
  const cwd = scratch()
  const manifest = {
    schemaVersion: 1,
    suite: { name: 'count', revision: '1' },
    target: { name: 'count', revision: '1', files: ['count.js'] },
    runner: { executable: 'node', warmup: 0, repeat: 2 },
    scorer: { version: 'dsh-benchmark-scorer/1' },
    cases: [1, 2].map((lines) => ({ id: `lines-${lines}`, argv: ['count.js'], expected: { stdoutJsonlLines: lines } })),
  }
  const summary = { passRate: 1, medianLatencyNs: 1, stableOutput: true }
  writeTree(cwd, {
    'both.json': JSON.stringify(manifest),
    'one.json': JSON.stringify({ ...manifest, cases: manifest.cases.slice(0, 1) }),
    'peer.json': JSON.stringify({
      ...manifest,
      cases: [
        { ...manifest.cases[0], id: 'new' },
        { ...manifest.cases[0], id: 'peer', argv: ['-e', 'import("@deepseek-ai/only-inside-dsh")'] },
      ],
    }),
    'fast.json': JSON.stringify({ ...manifest, kind: 'dsh.benchmark-report', cases: [{ id: 'lines-1', summary }] }),
  })
  const files = { 'count.js': 'console.log(1)' }
  const spec = writePlugin(cwd, 'counts', { files })
  const targets = [
    { id: 'wrong', spec, bench: 'both.json' },
    { id: 'slower', spec, bench: { manifest: 'one.json', baseline: 'fast.json' } },
    { spec: writePlugin(cwd, 'unpublished', { files, manifest: { files: ['index.js', '*.yml'] } }), bench: 'one.json' },
    { id: 'unjudged', spec, bench: { manifest: 'peer.json', baseline: 'fast.json' } },
    writePlugin(cwd, 'plain'),
  ]
  const { record, records } = await driveTargets(cwd, { targets }, [
    '--dsh',
    NPM_DSH,
    '--jobs',
    '4',
    '--reporter',
    'json',
  ])

  expect(outcomeOf(record('wrong'))).toEqual(outcomeLike(['fail', ['bench-failed', 'lines-2']]))
  expect(outcomeOf(record('slower'))).toEqual(outcomeLike(['fail', ['bench-failed', '%']]))
  expect(outcomeOf(record('unpublished'))).toEqual(outcomeLike(['unknown', ['bad-spec', 'count.js']]))
  expect(record('unjudged').findings.filter(({ part }) => part)).toMatchObject([
    { part: 'new', code: 'baseline-differs', severity: 'warn', blame: 'target' },
    { part: 'peer', code: 'not-checked', message: expect.stringContaining('@deepseek-ai/only-inside-dsh') },
  ])
  expect(record('unjudged').verdict).toBe('unknown')
  expect(['wrong', 'unjudged'].map((id) => record(id).stages.bench.results.map(({ status }) => status))).toEqual([
    ['passed', 'failed'],
    ['passed', 'error'],
  ])
  expect(existsSync(join(cwd, '.dsh-drive', record('wrong').stages.bench.report))).toBe(true)

  const times = [records[4], ...records.slice(0, 4)].flatMap(({ run }) => [run.startedAt, run.finishedAt])
  expect(times).toEqual(times.toSorted())
  const tests = JSON.parse(readFileSync(join(cwd, '.dsh-drive/vitest.json'), 'utf8')).testResults.flatMap(
    (it) => it.assertionResults,
  )
  expect(
    tests.filter(({ fullName }) => /^wrong.*bench/.test(fullName)).map(({ title, status }) => [title, status]),
  ).toEqual([
    ['bench: lines-1', 'passed'],
    ['bench: lines-2', 'failed'],
  ])
})
