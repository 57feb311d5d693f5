import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { diff, merge } from '../../src/cli/report-actions.ts'
import { madeUpDrive, storeDrives } from '../support/records.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const LOST_EXPORT = [{ code: 'import-failed', message: 'no export named x', cause: 'an export is gone' }]

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  process.exitCode = undefined
})

async function folderOf(outcomes, harness) {
  const out = scratch()
  await storeDrives(
    out,
    Object.entries(outcomes).map(([id, outcome]) => madeUpDrive(id, outcome, { harness })),
  )
  return out
}

test('diff counts the regressions by cause', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  const before = await folderOf({ a: 'pass', b: 'pass', c: 'pass', d: 'fail' }, '1.0.0')
  await diff(before, await folderOf({ a: 'partial', b: LOST_EXPORT, c: LOST_EXPORT, d: LOST_EXPORT }, '2.0.0'), {})
  expect(log.mock.lastCall[0]).toMatch(
    /Regressions by cause\nTargets .*\n2 +2.0.0 +import-failed +an export is gone +b, c\n1 +2.0.0 +unload-leak .* a\n\n/,
  )
})

test("the next run's merge updates a badge, and dates the failure", async () => {
  vi.spyOn(console, 'log').mockImplementation(() => {})
  vi.stubEnv('GITHUB_ACTIONS', undefined)
  const out = scratch()
  for (const outcome of ['pass', 'fail']) await merge([await folderOf({ a: outcome, b: 'pass' })], { out })
  const read = (file) => readFileSync(join(out, file), 'utf8')
  expect(['a', 'b'].map((id) => JSON.parse(read(`badges/${id}.json`)).message)).toEqual(['fail', 'pass'])
  expect(read('matrix.md')).toMatch(/- Failing since \d+ \w+ \d+; before that it passed\./)
})
