import { resolve } from 'node:path'
import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { draftsOf, lastingAnswer } from '../../src/cli/init/drafts.ts'
import { projectSchema, scriptsFor, withIgnoreLine, withScripts } from '../../src/cli/init/project-files.ts'
import { starterText, withTestsKey } from '../../src/cli/init/targets-file.ts'
import { testSource } from '../../src/cli/init/test-source.ts'

describe('package.json', () => {
  test.for([
    [{}, { test: 'dsh-drive vitest run', 'test:watch': 'dsh-drive vitest watch', drive: 'dsh-drive' }],
    [
      { devDependencies: { vitest: '4' }, scripts: { test: 'vitest', drive: 'dsh-drive .' } },
      { 'test:watch': 'vitest watch' },
    ],
    [
      { devDependencies: { vitest: '4' }, scripts: { test: 'jest', drive: 'car' } },
      { 'test:dsh': 'vitest run', 'test:dsh:watch': 'vitest watch', 'drive:dsh': 'dsh-drive' },
    ],
  ])('%j gets the scripts that it lacks, and then no more', ([manifest, missing]) => {
    expect(scriptsFor(projectSchema.parse(manifest)).missing).toEqual(missing)
    const after = JSON.parse(withScripts(JSON.stringify(manifest), missing))
    expect(after.scripts).toEqual({ ...manifest.scripts, ...missing })
    expect(scriptsFor(projectSchema.parse(after)).missing).toEqual({})
  })

  test('keeps its BOM, line breaks, tabs and short lists', () => {
    const lines = ['\uFEFF{', '\t"name": "a",', '\t"version": "1.0.0",', '\t"files": ["a", "b"]', '}', '']
    const added = ['\t"scripts": {', '\t\t"a": "b",', '\t\t"c": "d"', '\t},']
    expect(withScripts(lines.join('\r\n'), { a: 'b', c: 'd' })).toBe(lines.toSpliced(3, 0, ...added).join('\r\n'))
  })
})

test.for([
  ['', '.out/\n'],
  ['a\r\nb', 'a\r\nb\r\n.out/\r\n'],
  ['.output\n', '.output\n.out/\n'],
  ['\uFEFF/.out\r\n', '\uFEFF/.out\r\n'],
  ['**/.out/*\n', '**/.out/*\n'],
])('.gitignore %j becomes %j', ([before, after]) => expect(withIgnoreLine(before, '.out')).toBe(after))

describe('the targets file', () => {
  const added = (text) => withTestsKey(text, resolve('/project/dsh-drive.yaml'), resolve('/project'), 'test/a.js')

  test.for([
    [
      'targets:\r\n  - id: a\r\n    spec: . # mine\r\n',
      'targets:\r\n  - id: a\r\n    spec: . # mine\r\n    tests: test/a.js\r\n',
    ],
    ['targets:\n- spec: ./b\n- spec: "./"', 'targets:\n- spec: ./b\n- spec: "./"\n  tests: test/a.js'],
    ['targets: [{ spec: ., use: false }]', 'targets: [{ spec: ., tests: test/a.js, use: false }]'],
    ['targets: [.]', undefined],
    ['targets: [{ spec: ., tests: mine.js }]', undefined],
  ])('%j gets the key, if adding is enough', ([before, after]) => expect(added(before)).toBe(after))

  test('holds odd specs and harnesses as text', () => {
    const [specs, dsh] = [
      ['./a: b', '#c'],
      ['1.0', 'pypi:1, 2'],
    ]
    expect(parse(starterText(specs, dsh))).toMatchObject({
      defaults: { dsh },
      targets: specs.map((spec) => ({ spec })),
    })
  })
})

test.for([
  [['HI', 'HI'], 'HI'],
  [['2 words'], '2 words'],
  [['a', 'b'], undefined],
  [['It is Tuesday'], undefined],
  [['due 2026-03-03'], undefined],
  [['at 9:41'], undefined],
  [['saved in /home/me/notes'], undefined],
  [[`running on ${process.platform}`], undefined],
])('of the answers %j, %j lasts', ([answers, lasting]) => {
  expect(lastingAnswer(answers, new Date(2026, 2, 3))).toBe(lasting)
})

test('only what answered on every harness, to input that a test can repeat, is drafted as a test', () => {
  const result = (name, outcome = 'answered', input = '{}') => ({
    kind: 'tool',
    name,
    outcome,
    input,
    detail: 'refused: no',
  })
  const shared = [result('works'), result('port', 'answered', '{"port":PORT}')]
  const records = [result('differs'), result('differs', 'refused')].map((it) => ({
    stages: { use: { results: [...shared, it] } },
  }))
  expect(
    draftsOf([...records, { stages: {}, added: { commands: ['unused'] } }]).map(({ name, todo }) => [name, todo]),
  ).toEqual([
    ['works', undefined],
    ['port', expect.stringContaining('cannot repeat')],
    ['differs', 'Called with {}, it refused: no'],
    ['unused', 'It was not called'],
  ])
})

test('whatever a plugin names and answers stays data in the written test', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"`\\${}\n\r\u2028*/n ;é'.split(''), '__proto__', '${dsh}') })
  const property = fc.asyncProperty(text, text, text, async (name, key, answer) => {
    const args = { nested: { [key]: [answer, `$PWD/${answer}`] } }
    const drafts = [
      { kind: 'tool', name, input: JSON.stringify(args), answer },
      { kind: 'command', name, input: '', todo: answer },
    ]
    const seen = []
    const dsh = { workspace: { path: '/w', write() {} }, tool: (...call) => JSON.stringify(call) }
    const register = Object.assign((title, body) => seen.push(title, body({ dsh })), {
      todo: (title) => seen.push(title),
    })
    const source = testSource(drafts, { isNested: false }).replace(/^import.*/, '')
    runInNewContext(source, {
      test: register,
      expect: (call) => ({ toAnswer: (expected) => seen.push(call, expected) }),
    })
    await seen[1]
    const call = JSON.stringify([name, { nested: { [key]: [answer, `/w/${answer}`] } }])
    expect(seen.toSpliced(1, 1)).toEqual([`${name} answers`, `/${name} answers`, call, answer])
  })
  await fc.assert(property, { seed: 13 })
})
