import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { makePlan } from '../../src/targets/plan.ts'
import { MAX_TARGETS } from '../../src/targets/targets-file.ts'
import { MAX_ALIASES, MAX_YAML_BYTES } from '../../src/targets/yaml-file.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const planOf = (content, files = {}, request = {}) =>
  makePlan({ cwd: scratch({ 'targets.yaml': content, ...files }), ...request })

const CLEAN = `defaults:
  dsh: [0.1.0-rc.8, pypi:0.2.1rc2]
  env: { A: 1 }
targets:
  - dsh-notes@1.2.0
  - id: 笔记
    spec: github:acme/notes#abc
    env: { B: two }
    expect: fail
`

test.for([
  ['a BOM', `\uFEFF${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR alone', `# Ours\n${CLEAN}`.replaceAll('\n', '\r')],
  ['comments and blank lines', `# Ours\n\n${CLEAN.replaceAll('\n', ' # why\n\n')}`],
  ['no last line end', CLEAN.trimEnd()],
])('%s changes nothing', async ([, content]) => {
  const contentOf = ({ targets }) => targets.map(({ source: _, ...target }) => target)
  expect(contentOf(await planOf(content))).toEqual(contentOf(await planOf(CLEAN)))
})

test("a target's settings lie over the defaults, and the command line's over both", async () => {
  const { targets } = await planOf(CLEAN, {}, { settings: { dsh: '9.9.9' } })
  expect(targets).toMatchObject([
    { id: 'dsh-notes', harnesses: ['9.9.9'], profiles: ['auto'], settings: { expect: ['pass'] }, source: { line: 5 } },
    { id: '笔记', settings: { env: { A: '1', B: 'two' }, expect: ['fail'] } },
  ])
})

test("dsh-test-drive's keys keep their meaning and defaults", async () => {
  const plan = await planOf(
    'defaults: {dshBin: dsh, profileName: web, batchConcurrency: 3, forwardEnv: [DEEPSEEK_API_KEY]}\ntargets: [a]',
  )
  expect(plan).toMatchObject({ jobs: 3, targets: [{ harnesses: ['dsh'], profiles: ['web'] }] })
  expect(plan.targets[0].settings).toMatchObject({
    model: 'real',
    headlessTask: 'Reply with exactly: ok',
    allowBuilds: true,
    installTimeoutMs: 600_000,
    configTimeoutMs: 60_000,
    smokeTimeoutMs: 300_000,
    uninstallTimeoutMs: 120_000,
    outputTailBytes: 8000,
    keepTempDirs: false,
  })
})

test('a glob stands for the plugin folders and tarballs that it matches', async () => {
  const files = { 'p/a/package.json': '{}', 'p/b.tgz': '', 'p/notes/readme.md': '' }
  const { targets, skipped } = await planOf('targets: [./p/*, ./none/*, {spec: c, skip: later}]', files)
  expect(targets.map(({ id, spec }) => [id, spec.kind, spec.problem])).toEqual([
    ['a', 'path', undefined],
    ['b', 'tarball', undefined],
    ['./none/*', 'path', './none/* matches no plugin folder or tarball'],
  ])
  expect(skipped).toEqual([{ id: 'c', reason: 'later' }])
})

describe('a file is refused with its line and the cause', () => {
  test.for([
    [
      'a typo',
      'targets:\n  - spec: a\n    alowBuilds: false',
      ':3: unknown key "alowBuilds"; did you mean "allowBuilds"?',
    ],
    [
      'a typo at depth',
      'targets:\n  - spec: a\n    capability: {kind: tool, name: t, expct: x}',
      ':3: unknown key "expct"; did you mean "expect"?',
    ],
    ['a wrong type', 'defaults:\n  retries: twice\ntargets: [a]', ':2: defaults.retries must be a number, not text'],
    ['a wrong code', 'targets:\n  - {spec: a, expect: name-clsh}', 'did you mean "name-clash"?'],
    [
      'a value in forwardEnv',
      'targets:\n  - {spec: a, forwardEnv: [KEY=hunter2]}',
      ':2: targets[0].forwardEnv[0] must be the name',
    ],
    ['a duplicate id', 'targets:\n  - {id: x, spec: a}\n  - {id: x, spec: b}', ':3: duplicate id "x"'],
    ['a duplicate key', 'targets: [a]\ntargets: [b]', ':2: the key "targets" is given twice'],
    ['a file that leaves the workspace', 'targets:\n  - {spec: a, files: {../x: y}}', 'stays inside its folder'],
    ['bad YAML', 'targets:\n\t- a', ':2: Tabs'],
    ['a no-break space', 'targets:\n\u00A0\u00A0- a', ':2: a no-break or wide space'],
    ['a wide space', 'targets: [a]\ndefaults:\n  retries:\u30001', ':3: a no-break or wide space'],
    ['a slip after lines that end in CR', '# Ours\rtargets: [a]\rtargets: [b]', ':3: the key "targets"'],
    ['a fence', '```yaml\ntargets: [a]\n```', ':1: a Markdown fence'],
    ['no targets', 'targets: []', ':1: targets must not be empty'],
    ['UTF-16', Buffer.from('\uFEFFtargets: [a]', 'utf16le'), 'not UTF-8 text'],
    ['too many aliases', `targets: [&a a${', *a'.repeat(MAX_ALIASES + 1)}]`, 'more than 1000 YAML aliases'],
    ['too many bytes', '#'.repeat(MAX_YAML_BYTES + 1), 'over the limit'],
  ])('%s', async ([, content, words]) => {
    const error = await planOf(content).catch((refusal) => refusal)
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(words) })
    expect(error.message).toContain('targets.yaml:')
    expect(error.message).not.toContain('hunter2')
  })
})

test('a variable keeps the digits that were written, and `config` its numbers', async () => {
  const { targets } = await planOf(
    'targets: [{ spec: a, env: { A: 1234567890123456789, B: 1.10, C: 0123 }, config: { env: { D: 1.10 } } }]',
  )
  expect(targets[0].settings).toMatchObject({
    env: { A: '1234567890123456789', B: '1.10', C: '0123' },
    config: { env: { D: 1.1 } },
  })
})

describe('a catalogue', () => {
  const listedBy = async (name, files, entry = {}) => {
    const { targets, skipped } = await planOf(JSON.stringify({ targets: [{ catalogue: name, ...entry }] }), files)
    return {
      targets,
      skipped,
      specs: targets.map(({ id, spec }) => [id, spec.location, spec.tree ?? spec.ref].filter(Boolean)),
    }
  }

  test('of lines', async () => {
    const lines = [
      '\uFEFF# Ours',
      'dsh-a@1.0.0',
      '',
      'acme/b # nice',
      'https://github.com/acme/c/tree/main/sub/dir',
      'https://github.com/Acme/B',
      '../outside',
    ]
    const { targets, specs, skipped } = await listedBy('list.txt', { 'list.txt': lines.join('\r\n') })
    expect(specs).toEqual([
      ['dsh-a', 'dsh-a@1.0.0'],
      ['acme/b', 'https://github.com/acme/b.git'],
      ['acme/c/dir', 'https://github.com/acme/c.git', 'main/sub/dir'],
    ])
    expect(skipped).toMatchObject([
      { id: expect.stringMatching(/list.txt:6$/), reason: expect.stringContaining('a duplicate of acme/b') },
      { id: expect.stringMatching(/list.txt:7$/) },
    ])
    expect(targets.every(({ settings }) => settings.confine)).toBe(true)
  })

  test('in JSON, with overrides', async () => {
    const list = [
      { name: 'a', npm: 'dsh-a', stars: 3 },
      { name: 'b', install: 'dsh plugin --profile web add github:acme/b#v1' },
      { name: 'c', url: 'https://github.com/acme/c', tarball: 'https://example.invalid/c.tgz' },
      { name: 'piped', install: 'curl x | sh' },
      7,
    ]
    const overrides = { a: { expect: 'fail' }, bb: { retries: 1 } }
    const { targets, specs, skipped } = await listedBy(
      'list.json',
      { 'list.json': JSON.stringify(list) },
      { overrides },
    )
    expect(specs).toEqual([
      ['a', 'dsh-a'],
      ['b', 'https://github.com/acme/b.git', 'v1'],
      ['c', 'https://example.invalid/c.tgz'],
    ])
    expect(targets.map(({ settings }) => settings.expect)).toEqual([['fail'], ['pass'], ['pass']])
    expect(skipped.map(({ id }) => id)).toEqual(['piped', expect.stringContaining('entry 5'), 'overrides: bb'])
  })

  test('as a folder, where a bad file stops no other', async () => {
    const files = {
      'c/a.yml': 'name: a\nurl: https://github.com/acme/a',
      'c/b.yml': Buffer.from([0xff, 0xfe]),
      'c/c.yaml': 'url: [',
    }
    const { specs, skipped } = await listedBy('c', files)
    expect(specs).toEqual([['a', 'https://github.com/acme/a.git']])
    expect(skipped).toMatchObject([
      { id: expect.stringContaining(join('c', 'b.yml')), reason: expect.stringContaining('not UTF-8') },
      { id: expect.stringContaining(join('c', 'c.yaml')), reason: expect.stringContaining('line 1') },
    ])
  })

  test('gives a shared name to no one, whatever the order', async () => {
    const list = [
      { name: 'notes', npm: 'dsh-a' },
      { name: 'notes', npm: 'dsh-b' },
      { name: 'c', npm: 'dsh-c' },
      { name: 'c', npm: 'dsh-c' },
    ]
    const { targets } = await listedBy('list.json', { 'list.json': JSON.stringify(list) })
    expect(targets.map(({ id }) => id)).toEqual(['dsh-a', 'dsh-b', 'c'])
  })

  const tooMany = MAX_TARGETS + 2
  // What follows the entries would be another error, if it were read.
  test.for([
    ['list.txt', 'a\r'.repeat(tooMany)],
    ['list.json', `[${'"a",'.repeat(tooMany)} oops`],
    ['list.json', `{"about": [1], "plugins": [${'{"npm": ["a"]},'.repeat(tooMany)} oops`],
    ['list.yaml', `${'- a\n'.repeat(tooMany)}"oops`],
    ['list.yaml', `plugins: [${'{npm: a},'.repeat(tooMany)} "oops`],
  ])('is refused as soon as it is over the limit: $0 %#', async ([name, content]) => {
    await expect(listedBy(name, { [name]: content })).rejects.toThrow(`lists more than ${MAX_TARGETS} plugins`)
  })

  test.for([
    ['list.txt', `${'# a\n\n'.repeat(tooMany)}dsh-a`],
    ['list.json', `{"tags": [${'1,'.repeat(tooMany)}], "plugins": [{"npm": "dsh-a", "x": [${'1,'.repeat(tooMany)}]}]}`],
    ['list.yaml', `tags:\n${'- 1\n'.repeat(tooMany)}plugins: [{npm: dsh-a, x: [${'1,'.repeat(tooMany)}]}]`],
  ])('may hold any amount that is no entry: $0', async ([name, content]) => {
    expect((await listedBy(name, { [name]: content })).specs).toEqual([['dsh-a', 'dsh-a']])
  })

  test('names the line of a fault in JSON, whatever the line ends', async () => {
    const { targets } = await listedBy('list.json', { 'list.json': '[\r"a",\r\n"b"\n"c"]' })
    expect(targets[0].spec.problem).toContain('list.json:4: not valid JSON')
  })

  test('that is not there is a target that cannot pass', async () => {
    expect((await listedBy('gone.txt', {})).targets[0].spec.problem).toContain('no such file')
  })
})
