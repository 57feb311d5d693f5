import { existsSync } from 'node:fs'
import { execaNode } from 'execa'
import { beforeEach, expect, test, vi } from 'vitest'
import { sweepTempRoots } from '../../src/sandbox/sweep.ts'
import { TempRoot } from '../../src/sandbox/temp-root.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
let temp

beforeEach(() => {
  temp = scratch({ 'dsh-test-drive-0123456789ab/of-another-tool.txt': '' })
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temp)
  vi.stubEnv('DSH_DRIVE_CACHE', scratch())
  return () => vi.unstubAllEnvs()
})

/** Roots made by a process that has ended: a plain one, a kept one, and one that belongs to `run`. */
async function rootsOfEndedProcess(run) {
  const script = `import { TempRoot } from ${JSON.stringify(import.meta.resolve('../../src/sandbox/temp-root.ts'))}
    const roots = [await TempRoot.create(), await TempRoot.create(), await TempRoot.create(process.argv[2])]
    await roots[1].keep()
    for (const { path } of roots) console.log(path)`
  return (await execaNode(`${scratch({ 'make.mjs': script })}/make.mjs`, [run.path], { lines: true })).stdout
}

test("a dead run's roots go; a live run's, kept ones and strangers' stay", async () => {
  const run = await TempRoot.create()
  const [dead, kept, ofLiveRun] = await rootsOfEndedProcess(run)
  const all = [dead, kept, ofLiveRun, run.path, `${temp}/dsh-test-drive-0123456789ab`]

  expect(await sweepTempRoots()).toMatchObject({ removals: [{ path: dead, removed: true }], live: 2, kept: 1 })
  expect(all.filter((path) => !existsSync(path))).toEqual([dead])
  await sweepTempRoots({ includeKept: true })
  expect(all.filter((path) => !existsSync(path))).toEqual([dead, kept])
})
