import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mergeRuns } from '../../src/record/merge.ts'
import { ReportStore } from '../../src/record/store.ts'
import { drive } from '../../src/vitest/run.ts'
import { madeUpDrive, storeDrives } from '../support/records.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()

test.for([
  ['out', 'out', 'it is a file, not a folder'],
  ['out', 'out/below', process.platform === 'win32' ? 'nothing can be created' : 'a part of that path is a file'],
  ['out/runs', 'out', 'it is a file, not a folder'],
  ['out/matrix.json/x', 'out', 'it is a folder'],
])('with the file %s, the output folder %s is refused before any drive or merge', async ([file, out, cause]) => {
  const cwd = scratch({ [file]: '' })
  const refusal = new RegExp(`^cannot write to .*: ${cause}`)
  // The harness would be the next thing to be refused.
  await expect(drive({ cwd, out, targets: ['./a'], settings: { dsh: './no-dsh' } })).rejects.toThrow(refusal)
  await storeDrives(join(cwd, 'run'), [madeUpDrive('a')])
  await expect(mergeRuns([join(cwd, 'run')], new ReportStore(join(cwd, out)))).rejects.toThrow(refusal)
})

test.runIf(process.platform === 'linux')(
  'a place where no folder can be made is refused, not tried for ever',
  async () => {
    await expect(new ReportStore('/proc/out').ensureWritable()).rejects.toThrow('nothing can be created there')
  },
)

test('trying a folder leaves nothing in it', async () => {
  const store = new ReportStore(scratch({ 'runs/kept': '' }))
  await store.ensureWritable()
  expect(readdirSync(store.folder, { recursive: true })).toEqual(['runs', join('runs', 'kept')])
})
