import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sha256 } from '../../src/bench/canonical.ts'
import { parseManifest, readManifest, stdinOf } from '../../src/bench/manifest.ts'
import { scratchFolders } from '../support/scratch.ts'
import { manifestJson, manifestOf, vector } from './support.ts'

const scratch = scratchFolders()
const withStdin = (item: unknown) => manifestOf({ benchCase: { stdinJsonl: [item] } })

test('null counts as absent, and unknown keys are dropped', () => {
  const runner = { cwd: null, warmup: null, repeat: null, timeoutMs: null, extra: 1 }
  const manifest = manifestOf({ runner, benchCase: { expected: { exitCode: null, stdoutJsonlLines: null, extra: 1 } } })
  expect(manifest.runner).toEqual({
    executable: 'run',
    cwd: '.',
    warmup: 1,
    repeat: 5,
    timeoutMs: 30_000,
    maxOutputBytes: 2 ** 20,
    concurrency: 1,
  })
  expect(manifest.cases[0]?.expected).toEqual({ exitCode: 0, stdoutJsonlLines: 0 })
})

const twin = { id: 'a', argv: [], expected: { stdoutJsonlLines: 1 } }

test.each([
  [{ schemaVersion: 2 }, 'schemaVersion: '],
  [{ suite: { name: 'a' } }, 'suite.revision: is required'],
  [{ suite: { name: '../a', revision: '1' } }, 'suite.name: must be 1 to 128'],
  [{ target: { files: [] } }, 'target.files: '],
  [{ runner: { executable: '/bin/sh' } }, 'runner.executable: must be a relative path'],
  [{ runner: { cwd: ' ' } }, 'runner.cwd: must be a relative path'],
  [{ runner: { warmup: 21 } }, 'runner.warmup: '],
  [{ runner: { repeat: 0 } }, 'runner.repeat: '],
  [{ runner: { repeat: 101 } }, 'runner.repeat: '],
  [{ runner: { timeoutMs: 300_001 } }, 'runner.timeoutMs: '],
  [{ runner: { maxOutputBytes: 2 ** 24 + 1 } }, 'runner.maxOutputBytes: '],
  [{ runner: { concurrency: 9 } }, 'runner.concurrency: '],
  [{ scorer: { minPassRate: 1.1 } }, 'scorer.minPassRate: '],
  [{ cases: [] }, 'cases: '],
  [{ cases: [twin, twin] }, 'cases[1].id: a is used twice'],
  [{ benchCase: { argv: 'run --fast' } }, 'cases[0].argv: '],
  [{ benchCase: { argv: ['a\0b'] } }, 'cases[0].argv[0]: must not contain a NUL'],
  [{ benchCase: { expected: { exitCode: 0 } } }, 'cases[0].expected: needs stdoutSha256'],
  [{ benchCase: { expected: { stdoutSha256: 'AB' } } }, 'cases[0].expected.stdoutSha256: must be 64'],
])('%j is refused by its place', (overrides, message) => {
  expect(() => manifestOf(overrides)).toThrow(`m.json: ${message}`)
})

test.each([
  'SECRET',
  'accessToken',
  'tokens',
  'db_password',
  'Authorization',
  'cookies',
  'credentials',
  'apiKey',
  'api-key',
  'x_api_key',
])('the key %s is refused at any depth, and its value is not repeated', (key) => {
  expect(() => withStdin({ a: [{ [key]: 'hunter2' }] })).toThrow(
    /^m\.json: cases\[0\]\.stdinJsonl\[0\]\.a\[0\]\S+: a key with this name may hold a secret; remove or rename it$/,
  )
  expect(() => manifestOf({ notes: { [key]: ['hunter2'] } })).toThrow('may hold a secret')
})

test('counts of tokens are no secrets, but other numbers can be', () => {
  const request = { maxTokens: 100, token_limit: 5, tokenizer: 'bpe' }
  expect(withStdin(request).cases[0]?.stdinJsonl).toEqual([request])
  for (const key of ['token', 'password', 'secretTokens']) expect(() => withStdin({ [key]: 1234 })).toThrow('secret')
})

test('a key named __proto__ reaches stdin like any other', () => {
  expect(stdinOf(withStdin(JSON.parse('{"b":1,"__proto__":{"a":2}}')).cases[0]!).toString()).toBe(
    '{"__proto__":{"a":2},"b":1}\n',
  )
})

test('a BOM and CRLF change the hash of the file and nothing else', async () => {
  const saved = Buffer.from(`\uFEFF${vector('benchmark.json').replaceAll('\n', '\r\n')}`)
  const manifest = await readManifest(join(scratch({ 'm.json': saved }), 'm.json'))
  expect(manifest).toEqual({ ...parseManifest(vector('benchmark.json'), 'm.json'), sha256: sha256(saved) })
})

test.each([
  ['{\n  // why\n}', 'at line 2, column 3: invalid comment token'],
  ['{\n"a": [1,],\n}', 'at line 2, column 9: value expected'],
  ['{"a":\r\n hunter2}', 'at line 2, column 2: invalid symbol'],
  ['', 'at line 1, column 1: value expected'],
])('broken JSON %j is located without being quoted', (text, place) => {
  expect(() => parseManifest(text, 'm.json')).toThrow(new RegExp(`^m.json: not valid JSON ${place}$`))
})

test('size and depth are bounded', async () => {
  const large = manifestJson({ notes: 'é'.repeat(2 ** 19) })
  expect(() => parseManifest(large, 'm.json')).toThrow('over the limit of 1048576')
  await expect(readManifest(join(scratch({ 'm.json': large }), 'm.json'))).rejects.toThrow('over the limit')
  expect(() => parseManifest('['.repeat(100_000) + ']'.repeat(100_000), 'm.json')).toThrow('200 levels deep')
  expect(() => parseManifest('['.repeat(100_000), 'm.json')).toThrow('m.json: not valid JSON')
})
