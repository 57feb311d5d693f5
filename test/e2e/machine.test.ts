// A machine that is short of something, or odd, never costs a plugin its verdict.
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyNoConfinement } from '../../src/sandbox/confine.ts'
import { CLI } from '../support/cli.ts'
import { available } from '../support/needs.ts'
import { driveTargets, NPM_DSH, outcomeLike, outcomeOf, readResults, writePlugin } from '../support/plugins.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'
import { deadServer } from '../support/servers.ts'

const scratch = scratchFolders()
const canConfine = available('bubblewrap', (await whyNoConfinement()) === undefined)

test.runIf(canConfine)('a temp folder with 400 KB free is a fault of the machine', async () => {
  const [cwd, temp] = [scratch(), scratch()]
  const withSmallTemp = ['--dev-bind', '/', '/', '--size', '400000', '--tmpfs', temp]
  const drive = [process.execPath, CLI, writePlugin(cwd, 'good'), '--dsh', NPM_DSH]
  const options = { cwd, env: { TMPDIR: temp }, reject: false, all: true }
  const { exitCode, all } = await execa('bwrap', [...withSmallTemp, ...drive], options)
  expect(readResults(join(cwd, '.dsh-drive'), all).records.map(outcomeOf)).toEqual([
    outcomeLike(['unknown', ['machine-fault', 'KB free']]),
  ])
  expect(exitCode).toBe(3)
})

test('a temp folder whose path would break a URL does no harm', async () => {
  const cwd = scratch()
  const TMPDIR = writeTree(join(scratch(), 'my%20temp #1'), {})
  const file = { defaults: { dsh: NPM_DSH }, targets: [writePlugin(cwd, 'good')] }
  expect((await driveTargets(cwd, file, [], { TMPDIR })).records.map(outcomeOf)).toEqual([['pass']])
})

test('two plugins that listen on one port both pass when driven at once', async () => {
  const cwd = scratch()
  const { port, close } = await deadServer()
  close()
  const js = `import { createServer } from 'node:net'
    export const apply = (ctx) => void ctx.effect(() => {
      const server = createServer().listen(${port}, '127.0.0.1')
      return () => new Promise((closed) => server.close(closed))
    })`
  const file = { defaults: { dsh: NPM_DSH }, targets: ['a', 'b'].map((name) => writePlugin(cwd, name, { js })) }
  expect((await driveTargets(cwd, file, ['--jobs', '2'])).records.map(outcomeOf)).toEqual([['pass'], ['pass']])
})
