import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { CAN_LIST_PROCESSES, isAlive } from '../../src/sandbox/process-table.ts'
import { inShell, runProcess } from '../../src/sandbox/process.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const node = (script, options = {}) =>
  runProcess([process.execPath, '-e', script], { cwd: scratch(), env: {}, timeoutMs: 20_000, ...options })
const spawnsSleeper = (options) =>
  `const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], ${options})
   child.unref(); console.log(child.pid)`

test('gives the exit code and both streams, and inherits no variable', async () => {
  vi.stubEnv('OURS', '1')
  onTestFinished(() => vi.unstubAllEnvs())
  const script = 'console.log(`${process.env.GIVEN} ${process.env.OURS}`); console.error("e"); process.exitCode = 3'
  const result = await node(script, { env: { GIVEN: '1' } })
  expect(result).toMatchObject({ exitCode: 3, stdout: '1 undefined\n', stderr: 'e\n', timedOut: false, survivors: [] })
})

test('reports a program that cannot start', async () => {
  const result = await runProcess(['/no/such/program'], { cwd: scratch(), env: {}, timeoutMs: 1000 })
  expect(result).toMatchObject({ exitCode: null, spawnError: expect.stringContaining('ENOENT') })
})

test('ends and reports a descendant that holds the pipes', async () => {
  const result = await node(spawnsSleeper('{ stdio: "inherit" }'))
  expect(result.survivors).toHaveLength(CAN_LIST_PROCESSES ? 1 : 0)
  await expect.poll(() => isAlive(Number(result.stdout))).toBe(false)
})

test.runIf(process.platform === 'linux')('ends a descendant that left the group', async () => {
  const root = scratch()
  const result = await node(spawnsSleeper('{ detached: true, stdio: "ignore" }'), {
    env: { HOME: join(root, 'home') },
    sandboxRoot: root,
  })
  expect(result.survivors).toHaveLength(1)
  expect(isAlive(Number(result.stdout))).toBe(false)
})

test('cancelling ends the whole tree', async () => {
  const abort = new AbortController()
  // On macOS nothing finds a descendant that has left the group.
  const options = `{ detached: ${process.platform !== 'darwin'}, stdio: "ignore" }`
  const result = await node(`${spawnsSleeper(options)}; setInterval(() => {}, 1000)`, {
    signal: abort.signal,
    onOutput: () => abort.abort(),
  })
  expect(result).toMatchObject({ cancelled: true, signal: 'SIGKILL' })
  await expect.poll(() => isAlive(Number(result.stdout))).toBe(false)
})

test('a timeout is reported even when the child then exits 0', async () => {
  const result = await node('process.on("SIGTERM", () => process.exit(0)); setInterval(() => {}, 1000)', {
    timeoutMs: 500,
    killGraceMs: 5000,
  })
  expect(result.timedOut).toBe(true)
})

test('keeps only the end of a flood', async () => {
  const result = await node('process.stdout.write("word ".repeat(4e6) + "END")')
  expect(result.truncated).toBe(true)
  expect(result.stdout.length).toBeLessThan(5 * 2 ** 20)
  expect(result.stdout.endsWith('word END')).toBe(true)
})

test('a command line keeps its quotes in the shell', async () => {
  const { argv, verbatim } = inShell(`"${process.execPath}" -p "process.argv[1]" "a  b&c"`)
  const result = await runProcess(argv, { cwd: scratch(), env: process.env, timeoutMs: 20_000, verbatim })
  expect(result).toMatchObject({ exitCode: 0, stdout: 'a  b&c\n' })
})

test('writes the input to stdin', async () => {
  const cwd = scratch()
  await node('process.stdin.pipe(require("fs").createWriteStream("copy"))', { cwd, input: 'hello' })
  expect(readFileSync(join(cwd, 'copy'), 'utf8')).toBe('hello')
})
