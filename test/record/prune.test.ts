import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { pruneStore } from '../../src/record/prune.ts'
import { ReportStore } from '../../src/record/store.ts'
import { madeUpDrive, storeDrives } from '../support/records.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const idOf = ({ row }) => row.runId
const on = (day) => ({ createdAt: `2030-01-0${day}T00:00:00.000Z` })

test('only what older matrices alone use is dropped', async () => {
  const store = new ReportStore(scratch({ 'runs/notes.txt': 'mine' }))
  const [old, reused, middle, recent, ofKilledRun] = ['a', 'b', 'c', 'd', 'e'].map((id) => madeUpDrive(id))
  const first = await storeDrives(store.folder, [old, reused], on(1))
  const second = await storeDrives(store.folder, [middle], on(2))
  const third = await storeDrives(store.folder, [reused, recent], on(3))
  await store.saveRecord(ofKilledRun.record)
  writeTree(store.folder, {
    [`matrices/${first.id}.md`]: '',
    [`screenshots/${idOf(old)}.png`]: '',
    [`screenshots/${idOf(old)}-12.png`]: '',
    [`screenshots/${idOf(old)}-mine.png`]: '',
    [`screenshots/${idOf(reused)}.png`]: '',
    [`screenshots/${idOf(reused)}-1.png`]: '',
  })

  expect(await pruneStore(store, 3)).toEqual({ matrices: 0, records: 0 })
  expect(await pruneStore(store, 2)).toEqual({ matrices: 1, records: 1 })
  expect(readdirSync(store.path('matrices'))).toEqual([`${second.id}.json`, `${third.id}.json`].sort())
  expect(readdirSync(store.path('screenshots'))).toEqual(
    [`${idOf(old)}-mine.png`, `${idOf(reused)}-1.png`, `${idOf(reused)}.png`].sort(),
  )
  expect(readdirSync(store.path('runs'))).toEqual([
    'notes.txt',
    ...[reused, middle, recent, ofKilledRun].map((drive) => `${idOf(drive)}.json`).sort(),
  ])
})

test('the latest matrix stays whatever the clock said', async () => {
  const store = new ReportStore(scratch())
  await storeDrives(store.folder, [madeUpDrive('a')], on(9))
  const latest = await storeDrives(store.folder, [madeUpDrive('b')], on(1))
  await pruneStore(store, 1)
  expect([await store.ids('matrices'), await store.ids('runs')]).toEqual([[latest.id], [latest.rows[0].runId]])
})

test('a matrix that cannot be read is named, and nothing is dropped', async () => {
  const store = new ReportStore(scratch({ [`matrices/tdm_${'f'.repeat(24)}.json`]: '{' }))
  for (const day of [1, 2]) await storeDrives(store.folder, [madeUpDrive('a')], on(day))
  await expect(pruneStore(store, 1)).rejects.toThrow(`tdm_${'f'.repeat(24)}.json`)
  expect(await store.ids('runs')).toHaveLength(2)
})
