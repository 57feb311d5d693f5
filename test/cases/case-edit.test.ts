import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readFields, withFields } from '../../src/cases/case-edit.ts'

const HAND_WRITTEN = `# yaml-language-server: $schema=case.schema.json
name:   'Login'   # as the team calls it
owner: { team: web }

# What must hold
assertions:
    testCommand: npm test # slow
    # Never the tests
    forbiddenPaths:
        - test/ # theirs
        - docs/
    maxSteps: 8
    mustCall: [write]

prompt: >
    Make the login
    test pass.
steps:
    - calls: [ { name: write, arguments: { file_path: a.js } } ]   # recorded
    - text: "Done."
# The end
`
const commentsOf = (text) => text.match(/# .*/g).sort()

function edited(text, changes) {
  const { content, problems } = withFields('a.yaml', text, changes)
  expect(problems).toEqual([])
  return content
}

test('no change leaves every byte', () => {
  expect(edited(HAND_WRITTEN, {})).toBe(HAND_WRITTEN)
})

test('a change leaves every byte of the other keys, known or not', () => {
  expect(edited(HAND_WRITTEN, { name: 'Sign in' })).toBe(
    HAND_WRITTEN.replace("name:   'Login'   #", "name: 'Sign in' #"),
  )
})

test('a list keeps the comments of the entries that stay', () => {
  const text = edited(HAND_WRITTEN, { forbiddenPaths: ['*.lock', 'test/'], testCommand: 'make' })
  expect(commentsOf(text)).toEqual(commentsOf(HAND_WRITTEN))
  expect(text).toContain('- test/ # theirs')
  expect(parse(text).assertions).toEqual({
    testCommand: 'make',
    forbiddenPaths: ['*.lock', 'test/'],
    maxSteps: 8,
    mustCall: ['write'],
  })
})

test('an emptied field takes its key with it, and leaves the comments above it', () => {
  const text = edited(HAND_WRITTEN, { name: '', forbiddenPaths: [], maxSteps: null })
  expect(text).toMatch(/^# yaml-language-server.*\nowner: /)
  expect(text).toContain('# Never the tests')
  expect(parse(text).assertions).toEqual({ testCommand: 'npm test', mustCall: ['write'] })

  const withModel = '# Which\nllm:\n  # cheap\n  provider: a\n  model: b\nprompt: Hi\n'
  expect(edited(withModel, { provider: '', model: '' })).toBe('# Which\n# cheap\nprompt: Hi\n')
})

test('a BOM and CRLF stay, and a file may lack its last line end', () => {
  const asOnWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
  const changes = { prompt: 'One\ntwo', maxTokens: 5 }
  expect(edited(asOnWindows(HAND_WRITTEN), changes)).toBe(asOnWindows(edited(HAND_WRITTEN, changes)))
  expect(edited('prompt: Hi', { name: 'x' })).toBe('prompt: Hi\nname: x\n')
})

test.for([
  ['JSON', '{\n  "prompt": "Hi",\n  "timeoutMs": 5\n}\n'],
  ['indented keys', '  prompt: Hi\n  timeoutMs: 5\n'],
  ['document markers', '---\nprompt: Hi\ntimeoutMs: 5\n...\n'],
  ['an empty mapping', 'assertions: # none yet\nprompt: Hi\ntimeoutMs: 5\n'],
])('a file with %s can be edited', ([, text]) => {
  const result = edited(text, { maxSteps: 3, prompt: 'a: b' })
  expect(parse(result)).toEqual({ prompt: 'a: b', timeoutMs: 5, assertions: { maxSteps: 3 } })
  expect(result.includes('# none yet')).toBe(text.includes('# none yet'))
})

test('the prompt of a case with turns is that of the first', () => {
  const text = 'turns:\n  - prompt: One\n    steps: [{ text: a }]\n  - prompt: Two\n'
  expect(readFields('a.yaml', text)).toMatchObject({ fields: { prompt: 'One' }, turns: 2, hasSteps: true })
  expect(parse(edited(text, { prompt: 'First' })).turns).toEqual([
    { prompt: 'First', steps: [{ text: 'a' }] },
    { prompt: 'Two' },
  ])
})

test('any text comes back as it was typed, and nothing else changes', async () => {
  const awkward = fc.constantFrom(
    '\n',
    ' ',
    '#',
    ': ',
    '- ',
    '"',
    "'",
    '\t',
    '*a',
    '123',
    'true',
    '汉',
    '---',
    '\\',
    'x',
  )
  const text = fc.string({ unit: awkward, minLength: 1, maxLength: 8 }).filter((it) => it.trim() !== '')
  const { assertions, ...rest } = parse(HAND_WRITTEN)
  await fc.assert(
    fc.property(text, text, text, (prompt, testCommand, path) => {
      expect(parse(edited(HAND_WRITTEN, { prompt, testCommand, expectFiles: [path] }))).toEqual({
        ...rest,
        prompt,
        assertions: { ...assertions, testCommand, expectFiles: [path] },
      })
    }),
    { seed: 1, numRuns: 200 },
  )
})

test.for([
  [{ forbiddenPaths: ['/etc'] }, 'forbiddenPaths', '"/etc" can never match'],
  [{ maxSteps: 0.5 }, 'maxSteps', 'This must be a whole number'],
  [{ provider: 'deepseek' }, 'model', 'is missing'],
  [{ commit: 'main' }, 'commit', 'needs a repository'],
  [{ folder: '../up' }, 'folder', 'stays inside'],
  [{ prompt: '' }, 'prompt', 'must not be empty'],
])('the problem of %j names its field', ([changes, field, message]) => {
  expect(withFields('a.yaml', 'prompt: Hi\n', changes).problems).toEqual([
    { field, message: expect.stringContaining(message) },
  ])
})

test('a value that others share through YAML is not changed behind their back', () => {
  const shared = 'prompt: &task Hi\nsubagents: [{ prompt: *task, steps: [{ text: a }] }]\n'
  expect(() => withFields('a.yaml', shared, { prompt: 'Bye' })).toThrow('shared through a YAML anchor')
  expect(edited(shared, { name: 'x' })).toBe(`${shared}name: x\n`)
  const merged = 'prompt: Hi\nassertions:\n  <<: { maxSteps: 3 }\n'
  expect(withFields('a.yaml', merged, { maxSteps: null }).problems).toMatchObject([{ field: 'maxSteps' }])
})
