import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fileNamesOf } from '../../src/vitest/file-names.ts'

const namesOf = (drives) =>
  fileNamesOf(drives, ([id, harness = '0.1.0', profile = 'auto']) => ({ id, harness, profile })).map(([, name]) => name)

test('a name is the id, and what varies among its drives', () => {
  const drives = [['notes'], ['@acme/笔记'], ['a', 'latest'], ['a', 'pypi:0.2'], ['b', '1', 'web'], ['b', '1', 'auto']]
  expect(namesOf(drives)).toEqual(['notes', 'acme-笔记', 'a@latest', 'a@pypi-0.2', 'b+web', 'b+auto'])
})

test('a digest is added only where a disk needs it, and does not depend on the order of the targets', () => {
  const drives = [['Notes'], ['notes'], ['con'], ['🙂'], ['console']]
  const names = namesOf(drives)
  expect(names.map((name) => name.replace(/[\da-f]{8}/, '#'))).toEqual(['Notes~#', 'notes~#', '#~con', '#~', 'console'])
  expect(namesOf(drives.toReversed())).toEqual(names.toReversed())
})

test('names are short, plain and distinct on a disk that ignores case and Unicode forms', async () => {
  const unit = fc.constantFrom('a', 'A', 'ß', 'ss', 'é', 'e\u0301', '/', '.', ' ', '~', '#', '𠀀'.repeat(30))
  const word = fc.string({ unit, maxLength: 3 })
  const property = fc.property(fc.array(fc.tuple(word, word, word), { maxLength: 40, size: 'max' }), (drives) => {
    const names = namesOf(drives)
    expect(new Set(names.map((name) => name.normalize('NFD').toUpperCase())).size).toBe(drives.length)
    expect(names.filter((name) => Buffer.byteLength(name) > 230 || /^\.|[/ #]/.test(name))).toEqual([])
  })
  await fc.assert(property, { seed: 1 })
})
