import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test, vi } from 'vitest'
import which from 'which'
import { isAlive } from '../../src/sandbox/process-table.ts'
import { BASELINE, FAILING, manifestJson, vector, VECTORS, withProgram } from '../bench/support.ts'
import { CLI, cli } from '../support/cli.ts'
import { available } from '../support/needs.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const project = (script?: string, manifest = {}) =>
  withProgram(scratch({ 'benchmark.json': manifestJson(manifest) }), script)

test('inspect, run and compare need no paths but the reports, and print JSON alone', async () => {
  const cwd = project()
  expect(JSON.parse((await cli(['bench', 'inspect'], { cwd })).stdout).cases).toMatchObject([{ id: 'one' }])
  const run = await cli(['bench', 'run'], { cwd })
  expect(run).toMatchObject({ exitCode: 0, stderr: '' })
  const { path } = JSON.parse(run.stdout).artifact
  expect(path).toMatch(/^\.dsh-drive\/bench\/suite-1\.benchmark-[\da-f]{12}\.json$/)
  expect(await cli(['bench', 'compare', '--baseline', path, '--current', path], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: '',
  })
})

test("a failed comparison prints dsh-benchmark's output, warns beside it and exits 2", async () => {
  const root = scratch()
  cpSync(VECTORS, root, { recursive: true })
  const flags = ['--root', root, '--manifest', 'benchmark-failing.json', '--artifact-dir', 'comparisons']
  const { stdout, stderr, exitCode } = await cli([
    'bench',
    'compare',
    ...flags,
    '--baseline',
    BASELINE,
    '--current',
    FAILING,
  ])
  expect(`${stdout}\n`).toBe(vector('cli/compare-fail.json'))
  expect(stderr).toContain('warning (cases-differ): the baseline report lacks cases of the manifest: noisy, flood')
  expect(exitCode).toBe(2)
})

test.each([
  [['run', '--manifest', 'gone.json'], 'manifest gone.json: no such file'],
  [['run', '--nonsense'], 'unknown option'],
  [['compare'], "required option '--baseline"],
  [['paired', '--baseline-root', '.', '--max-pairs', 'many'], 'from 10 to 320'],
  [['walk'], 'unknown command'],
])('%j exits 1 with one line of JSON', async (args, words) => {
  const { stdout, stderr, exitCode } = await cli(['bench', ...args], { cwd: project() })
  expect(JSON.parse(String(stderr))).toEqual({ ok: false, error: expect.stringContaining(words) })
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 1 })
})

test('Ctrl-C stops the program, stores nothing and exits 130', async () => {
  const cwd = project('echo $$ > pid; exec sleep 60')
  const running = cli(['bench', 'run'], { cwd })
  const pid = await vi.waitUntil(
    () => existsSync(join(cwd, 'pid')) && Number(readFileSync(join(cwd, 'pid'), 'utf8')),
    20_000,
  )
  running.kill('SIGINT')
  expect((await running).exitCode).toBe(130)
  expect(isAlive(pid)).toBe(false)
  expect(existsSync(join(cwd, '.dsh-drive'))).toBe(false)
})

test.runIf(process.platform === 'linux' && available('script', which.sync('script', { nothrow: true }))).each([
  ['run', /case +passed +median +min +max +result\s+one +0\/1 .* FAIL {2}1 of 1 runs failed: exit code 3/],
  ['paired --baseline-root .', /case +pairs +baseline +current .*\s+one +10 .* FAIL {2}10 of 10 runs failed/],
])('on a terminal, %s also shows progress and a table', async (command, table) => {
  const options = {
    cwd: project('exit 3'),
    env: { NODE: process.execPath, CLI },
    reject: false,
    stdin: 'ignore',
  } as const
  const { stdout, exitCode } = await execa('script', ['-qec', `"$NODE" "$CLI" bench ${command}`, '/dev/null'], options)
  expect(stdout).toContain('one: measure 1/')
  expect(stdout).toMatch(table)
  expect(stdout).toContain('Failed. Wrote .dsh-drive/bench/')
  expect(exitCode).toBe(2)
})
