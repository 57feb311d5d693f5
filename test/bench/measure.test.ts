import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { sha256 } from '../../src/bench/canonical.ts'
import { measure } from '../../src/bench/measure.ts'
import { describeFailure } from '../../src/bench/score.ts'
import { isAlive } from '../../src/sandbox/process-table.ts'
import { scratchFolders } from '../support/scratch.ts'
import { manifestOf, withProgram } from './support.ts'

const scratch = scratchFolders()
const program = (script: string, files = {}) => withProgram(scratch(files), script)
const linesOf = (root: string, file: string) => readFileSync(join(root, file), 'utf8').trim().split('\n')
const prints = (text: string) => ({ stdoutSha256: sha256(text) })

test('arguments reach the program as they are, with no shell between', async () => {
  const root = program(`printf '%s\\n' "$@"`)
  const argv = ['$(touch made)', '; touch made', '*', '', 'a b']
  const report = await measure(manifestOf({ benchCase: { argv, expected: prints(`${argv.join('\n')}\n`) } }), { root })
  expect(report.passed).toBe(true)
  expect(existsSync(join(root, 'made'))).toBe(false)
})

test('an executable is found in the root, never on PATH or in cwd', async () => {
  const root = program('pwd -P', { 'work/run': 'not this one' })
  await expect(measure(manifestOf({ runner: { executable: 'sh' } }), { root })).rejects.toThrow(
    'runner.executable sh: no such file',
  )
  const manifest = manifestOf({ runner: { cwd: 'work' }, benchCase: { expected: prints(`${root}/work\n`) } })
  expect(await measure(manifest, { root })).toMatchObject({ passed: true, runner: { cwd: 'work' } })
})

test('the environment is five fixed variables', async () => {
  // macOS adds one of its own.
  const argv = ['-p', 'delete process.env.__CF_USER_TEXT_ENCODING; JSON.stringify(Object.entries(process.env).sort())']
  const expected = prints('[["CI","1"],["LANG","C"],["LC_ALL","C"],["NO_COLOR","1"],["TZ","UTC"]]\n')
  const manifest = manifestOf({ runner: { executable: 'node' }, benchCase: { argv, expected } })
  expect((await measure(manifest, { root: program('') })).passed).toBe(true)
})

test('a report holds no raw input or output', async () => {
  const root = program('cat; echo "$1" >&2; echo \\"private-output\\"')
  const benchCase = { argv: ['private-argument'], stdinJsonl: ['private-input'], expected: { stdoutJsonlLines: 2 } }
  const report = await measure(manifestOf({ benchCase }), { root })
  expect(report.passed).toBe(true)
  expect(JSON.stringify(report)).not.toContain('private')
})

test('a timeout kills the whole tree, a child in its own session included', async () => {
  const escape = process.platform === 'linux' ? 'setsid' : ''
  const root = program(`sleep 60 & echo $! >> pids; ${escape} sleep 60 & echo $! >> pids; echo $$ >> pids; wait`)
  const report = await measure(manifestOf({ runner: { timeoutMs: 1000 } }), { root })
  expect(report.cases[0]?.runs).toMatchObject([{ timedOut: true, exitCode: null, signal: 'SIGKILL' }])
  await expect.poll(() => linesOf(root, 'pids').map((pid) => isAlive(Number(pid)))).toEqual([false, false, false])
})

test('a child that outlives the program neither holds the run up nor survives it', async () => {
  const root = program('sleep 600 & echo $! > pid; echo 1')
  expect((await measure(manifestOf(), { root })).passed).toBe(true)
  await expect.poll(() => isAlive(Number(linesOf(root, 'pid')[0]))).toBe(false)
})

test.each([
  ['echo 1; echo 2 >&2', 4, false],
  ['echo 1; echo 2 >&2', 3, true],
  ['yes', 100_000, true],
])('the cap is on both streams together: %s within %i bytes', async (script, maxOutputBytes, outputLimited) => {
  const report = await measure(manifestOf({ runner: { maxOutputBytes } }), { root: program(script) })
  const run = report.cases[0]!.runs[0]!
  expect(run).toMatchObject({ outputLimited, timedOut: false, score: { passed: !outputLimited } })
  expect(run.stdout.capturedBytes + run.stderr.capturedBytes).toBeLessThanOrEqual(maxOutputBytes)
})

test('a program may leave its stdin unread', async () => {
  const manifest = manifestOf({ benchCase: { stdinJsonl: ['x'.repeat(900_000)] } })
  expect((await measure(manifest, { root: program('echo 1') })).passed).toBe(true)
})

test.each([1, 3])('%i runs at a time and no more, reported in order', async (concurrency) => {
  // Each run waits until as many have started as may, so too few at a time would time out.
  const root = program(
    `echo + >> log; until [ $(wc -l < log) -ge ${concurrency} ]; do sleep 0.01; done; sleep 0.05; echo - >> log; echo 1`,
  )
  const report = await measure(manifestOf({ runner: { warmup: 2, repeat: 4, concurrency, timeoutMs: 10_000 } }), {
    root,
  })
  let running = 0
  expect(Math.max(...linesOf(root, 'log').map((line) => (running += line === '+' ? 1 : -1)))).toBe(concurrency)
  expect(report.cases[0]?.runs.map(({ phase, index }) => phase[0]! + index).join(' ')).toBe('w0 w1 m0 m1 m2 m3')
})

test('warmups are not scored, and minPassRate allows some failures', async () => {
  const script = 'echo >> log; echo 1; [ $(wc -l < log) -gt 2 ]'
  const run = async (minPassRate: number) => {
    const manifest = manifestOf({ runner: { warmup: 1, repeat: 4 }, scorer: { minPassRate } })
    const [entry] = (await measure(manifest, { root: program(script) })).cases
    return describeFailure(entry!, entry!.expected, manifest.scorer)
  }
  expect(await run(0.75)).toBeUndefined()
  expect(await run(0.8)).toBe('1 of 4 runs failed: exit code 1, expected 0')
})

test('a program that cannot start is an error, not a failed case', async () => {
  const manifest = manifestOf({ runner: { repeat: 4, concurrency: 2 } })
  await expect(measure(manifest, { root: scratch({ run: 'not executable' }) })).rejects.toThrow(
    /runner.executable run: cannot start .*EACCES/,
  )
})

test('cancelling kills what runs, starts nothing more and rejects with the reason', async () => {
  const root = program('echo $$ >> pids; exec sleep 60')
  const controller = new AbortController()
  const running = measure(manifestOf({ runner: { repeat: 9, concurrency: 2 } }), { root, signal: controller.signal })
  await vi.waitFor(() => expect(linesOf(root, 'pids')).toHaveLength(2), 10_000)
  controller.abort(new Error('enough'))
  await expect(running).rejects.toThrow('enough')
  expect(linesOf(root, 'pids').map((pid) => isAlive(Number(pid)))).toEqual([false, false])
})

test('the caller can name the Node and wrap each command line', async () => {
  const node = join(program('if [ "$1" = --version ]; then echo v99.1.0; else echo "$WRAPPED $1"; fi'), 'run')
  const manifest = manifestOf({
    runner: { executable: 'node' },
    benchCase: { argv: ['a.js'], expected: prints('yes a.js\n') },
  })
  const root = program('')
  expect(await measure(manifest, { root, node, argvPrefix: ['/usr/bin/env', 'WRAPPED=yes'] })).toMatchObject({
    passed: true,
    environment: { node: '99.1.0' },
    runner: { executableSha256: sha256(readFileSync(node)) },
  })
  writeFileSync(node, '#!/bin/sh\necho dsh 1.0\n')
  await expect(measure(manifest, { root, node })).rejects.toThrow('is not Node')
})
