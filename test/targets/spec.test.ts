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
  ['https://github.com/acme/tools/blob/main/sub/README.md', { location: GITHUB, tree: 'main/sub', name: 'tools/sub' }],
  ['github.com/acme/tools/blob/v1/package.json#L3', { location: GITHUB, tree: 'v1', name: 'tools' }],
  ['https://github.com/acme/tools?tab=readme-ov-file', { location: GITHUB }],
  ['https://github.com/acme/tools/archive/refs/tags/v1.tar.gz', { kind: 'tarball' }],
  ['https://github.com/acme/tools/releases/latest/download/x.tgz', { kind: 'tarball' }],
  ['https://gitee.com/acme/tools', { kind: 'repo', location: 'https://gitee.com/acme/tools.git', name: 'tools' }],
  [
    'https://gitee.com/acme/tools/tree/master/sub',
    { location: 'https://gitee.com/acme/tools.git', tree: 'master/sub' },
  ],
  ['https://gitlab.com/acme/team/tools', { kind: 'repo', location: 'https://gitlab.com/acme/team/tools.git' }],
  [
    'https://gitlab.com/acme/team/tools/-/tree/main/sub',
    { location: 'https://gitlab.com/acme/team/tools.git', tree: 'main/sub' },
  ],
  ['https://codeberg.org/acme/tools/src/branch/main/sub', { kind: 'repo', tree: 'main/sub' }],
  [
    'https://example.invalid/acme/tools/#v1',
    { kind: 'repo', location: 'https://example.invalid/acme/tools', ref: 'v1' },
  ],
  ['https://example.invalid/acme/tools.git#v1', { location: 'https://example.invalid/acme/tools.git', ref: 'v1' }],
  ['https://example.invalid/acme/tools.tgz', { kind: 'tarball' }],
  ['https://example.invalid/acme/tools@abc123', { kind: 'tarball' }],
  ['https://example.invalid/files/download?id=7', { kind: 'tarball' }],
  ['https://www.npmjs.com/package/dsh-x?activeTab=readme', { kind: 'npm', location: 'dsh-x' }],
  [
    'https://www.npmjs.com/package/@acme/dsh-x/v/1.2.0',
    { kind: 'npm', name: '@acme/dsh-x', location: '@acme/dsh-x@1.2.0' },
  ],
  ['./notes', { kind: 'path', name: 'notes' }],
  ['a.tgz', { kind: 'tarball', name: 'a' }],
])('%s', ([text, expected]) => {
  const spec = parseSpec(text, base)
  expect({ ref: undefined, ...spec }).toMatchObject(expected)
  expect(spec.problem).toBeUndefined()
})

test.for([
  ['--registry=x', 'is not a spec'],
  ['https://github.com/acme/tools/blob/main/src/index.ts', 'the page of the file index.ts'],
  ['https://gitee.com/acme/tools/blob/main/x.tgz', 'its raw URL'],
  ['https://github.com/acme/tools/issues/7', 'the page /issues/7 shows no package'],
  ['https://www.npmjs.com/package/github:acme%2Ftools', 'is not a spec'],
  ['https://www.npmjs.com/package/--registry', 'is not a spec'],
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
