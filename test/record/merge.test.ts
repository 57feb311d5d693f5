import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { compareMatrices } from '../../src/record/compare.ts'
import { mergeRuns } from '../../src/record/merge.ts'
import { evidencePath, ReportStore } from '../../src/record/store.ts'
import { madeUpDrive, storeDrives } from '../support/records.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()

async function run(drives, fields) {
  const out = scratch()
  await storeDrives(out, drives, fields)
  return out
}
const shard = (index, plan = 'one') =>
  run([madeUpDrive(`p${index}`, 'pass', { index })], {
    shard: { index, count: 3, plan },
    skipped: [{ id: 'old', reason: 'later' }],
  })
const merge = async (folders) => mergeRuns(await Promise.all(folders), new ReportStore(scratch()))

test('shards merge in the order of the plan, with their records', async () => {
  const into = new ReportStore(scratch())
  const matrix = await mergeRuns([await shard(3), await shard(1), await shard(2)], into)
  expect(matrix).toMatchObject({
    rows: [{ id: 'p1' }, { id: 'p2' }, { id: 'p3' }],
    skipped: [{ id: 'old' }],
    totals: { pass: 3 },
  })
  expect(matrix.shard).toBeUndefined()
  expect(matrix.rows.map(({ runId }) => existsSync(join(into.folder, 'runs', `${runId}.json`)))).toEqual([
    true,
    true,
    true,
  ])
})

test('evidence is copied where it is, and a folder that was sent without it still merges', async () => {
  const drives = ['kept', 'left-out'].map((id, index) => madeUpDrive(id, 'fail', { index }))
  for (const { record } of drives) record.evidence = evidencePath(record.run.runId)
  const from = writeTree(await run(drives), { [drives[0].record.evidence]: '{}' })
  const into = new ReportStore(scratch())
  expect((await mergeRuns([from], into)).rows).toMatchObject([{ id: 'kept' }, { id: 'left-out' }])
  expect(drives.map(({ record }) => existsSync(into.path(record.evidence)))).toEqual([true, false])
})

test('a shard that is missing, doubled or of another plan is an error', async () => {
  await expect(merge([shard(1), shard(3)])).rejects.toThrow('missing: shard 2/3')
  await expect(merge([shard(1), shard(2), shard(2), shard(3)])).rejects.toThrow('are both shard 2/3')
  await expect(merge([shard(1), shard(2, 'other'), shard(3)])).rejects.toThrow('not a shard of the same plan')
  await expect(merge([run([madeUpDrive('a')]), shard(1)])).rejects.toThrow('not a shard of the same plan')
})

test('of whole runs, the later wins', async () => {
  const { rows } = await merge([
    run([madeUpDrive('a', 'fail'), madeUpDrive('b')]),
    run([madeUpDrive('a'), madeUpDrive('a', 'fail', { harness: '2.0.0' })]),
  ])
  expect(rows.map(({ id, harness, verdict }) => `${id} ${harness} ${verdict}`)).toEqual([
    'a 1.0.0 pass',
    'b 1.0.0 pass',
    'a 2.0.0 fail',
  ])
})

test('a record cannot have a file copied from outside its folder', async () => {
  const { record, row } = madeUpDrive('a')
  record.stages.bench = { ...record.stages.uninstall, report: '../secret' }
  await expect(merge([run([{ record, row }])])).rejects.toThrow('names a file outside')
})

test('harnesses of one version are merged and compared apart', async () => {
  const drives = [
    madeUpDrive('a', 'fail', { harnessName: './next' }),
    madeUpDrive('a', 'pass', { harnessName: '1.0.0' }),
  ]
  const { rows } = await merge([run(drives)])
  expect(compareMatrices({ rows }, { rows }).comparison).toMatchObject({ stillFailing: [{}], fixed: [], regressed: [] })
  expect(rows).toHaveLength(2)
})
