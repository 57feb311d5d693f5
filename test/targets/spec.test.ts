import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { refOfTree } from '../../src/stages/install/sources.ts'
import { parseSpec } from '../../src/targets/spec.ts'
import { scratchFolders } from '../support/scratch.ts'

const base = scratchFolders()({ 'notes/package.json': '{}', 'a.tgz': '' })
const GITHUB = 'https://github.com/acme/tools.git'

test.for([
  ['dsh-x', { kind: 'npm', name: 'dsh-x' }],
  ['@acme/dsh-x@^1', { kind: 'npm', name: '@acme/dsh-x', location: '@acme/dsh-x@^1' }],
  ['acme/tools', { kind: 'repo', location: GITHUB }],
  ['github:acme/tools#abc&path:/sub', { location: GITHUB, ref: 'abc', subfolder: 'sub', name: 'tools/sub' }],
  ['https://github.com/acme/tools#readme', { location: GITHUB, ref: undefined }],
  ['https://www.github.com/acme/tools/tree/fix/boot/sub/', { location: GITHUB, tree: 'fix/boot/sub' }],
  ['git@example.invalid:acme/tools.git', { kind: 'repo', location: 'ssh://git@example.invalid/acme/tools.git' }],
  ['git+ssh://git@example.invalid:2222/tools.git', { location: 'ssh://git@example.invalid:2222/tools.git' }],
  ['https://example.invalid/x-1.0.0.tgz', { kind: 'tarball', name: 'x-1.0.0' }],
  ['./notes', { kind: 'path', name: 'notes' }],
  ['a.tgz', { kind: 'tarball', name: 'a' }],
])('%s', ([text, expected]) => {
  const spec = parseSpec(text, base)
  expect({ ref: undefined, ...spec }).toMatchObject(expected)
  expect(spec.problem).toBeUndefined()
})

test.for([
  ['--registry=x', 'is not a spec'],
  ['./gone', 'no such folder'],
  ['gone.tgz', 'no such tarball'],
  ['notes', 'both a folder here and a package name'],
])('%s cannot be driven', ([text, words]) => expect(parseSpec(text, base).problem).toContain(words))

test('no text throws, and none that can be driven starts with a dash', async () => {
  await fc.assert(
    fc.property(fc.string(), (text) => {
      const { problem, location } = parseSpec(text, base)
      return problem !== undefined || !location.startsWith('-')
    }),
    { seed: 1, numRuns: 500 },
  )
})

test("the longest branch that starts a page URL's path is its branch", () => {
  const refs = new Map([
    ['fix', ''],
    ['fix/boot', ''],
    ['fix/boot-2', ''],
  ])
  expect(['fix/boot/sub', 'fix/bootstrap', 'v1/sub'].map((tree) => refOfTree(tree, refs))).toEqual([
    'fix/boot',
    'fix',
    'v1',
  ])
})
