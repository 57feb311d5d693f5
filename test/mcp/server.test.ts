import { basename } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createServer } from '../../src/mcp/server.ts'
import { BASELINE, manifestJson, vector } from '../bench/support.ts'

const client = new Client({ name: 'test', version: '1' })
beforeAll(async () => {
  const [near, far] = InMemoryTransport.createLinkedPair()
  await createServer().connect(far)
  await client.connect(near)
})
afterAll(() => client.close())

const lint = (manifestJson: unknown) =>
  client.callTool({ name: 'benchmark_manifest_lint', arguments: { manifestJson } })
const address = (reportJson: string) => client.callTool({ name: 'benchmark_report_address', arguments: { reportJson } })
const reportWith = (extra: object) => JSON.stringify({ ...JSON.parse(vector(BASELINE)), ...extra })
const refusal = (words: string) => ({
  isError: true,
  content: [{ type: 'text', text: expect.stringContaining(words) }],
})

test('it offers two read-only tools', async () => {
  const { tools } = await client.listTools()
  expect(
    tools.map(({ name, inputSchema, annotations }) => [name, inputSchema.required, annotations?.readOnlyHint]),
  ).toEqual([
    ['benchmark_manifest_lint', ['manifestJson'], true],
    ['benchmark_report_address', ['reportJson'], true],
  ])
})

test('lint matches the vector, as text and as structure', async () => {
  const expected = JSON.parse(vector('mcp/manifest-lint.json'))
  expect(await lint(vector('benchmark.json'))).toEqual({
    content: [{ type: 'text', text: JSON.stringify(expected) }],
    structuredContent: expected,
  })
})

test('address matches the vector, and adds the name that a run writes', async () => {
  expect((await address(vector(BASELINE))).structuredContent).toEqual({
    ...JSON.parse(vector('mcp/report-address.json')),
    artifactFilename: basename(BASELINE),
  })
})

test('lint needs none of the files, and repeats no path or input', async () => {
  const result = await lint(
    manifestJson({
      target: { files: ['../private'] },
      runner: { executable: 'private' },
      benchCase: { argv: ['private'], stdinJsonl: ['private'] },
    }),
  )
  expect(result.structuredContent).toMatchObject({ target: { fileCount: 1 } })
  expect(JSON.stringify(result)).not.toContain('private')
})

test('a bad manifest is refused in words that a model can act on', async () => {
  expect(await lint('{')).toEqual(refusal('INVALID_EVIDENCE: manifestJson: not valid JSON at line 1'))
  expect(await lint(manifestJson({ runner: { repeat: 0 } }))).toEqual(refusal('runner.repeat'))
  expect(await lint(manifestJson({ apiKey: 'x' }))).toEqual(refusal('apiKey: a key with this name may hold a secret'))
  expect(await lint(' '.repeat(2 ** 20 + 1))).toEqual(refusal('over the limit of 1048576'))
  expect(await lint({})).toEqual(refusal('manifestJson'))
})

test.each(['argv', 'STDIN', 'command', 'raw', 'stdoutText', 'stderrText', 'outputBody', 'sessionToken'])(
  'a report with the key %s is refused',
  async (key) => {
    expect(await address(reportWith({ cases: [{ [key]: 'x' }] }))).toEqual(refusal(`cases[0].${key}: `))
  },
)

test('what is no report, or too large, is refused', async () => {
  expect(await address(reportWith({ kind: 'dsh.benchmark-comparison' }))).toEqual(
    refusal('this is not a benchmark report'),
  )
  expect(await address('null')).toEqual(refusal('INVALID_EVIDENCE'))
  expect(await address(reportWith({ cases: undefined }))).toEqual(refusal('cases: is required'))
  expect(await address(reportWith({ notes: 'x'.repeat(2 ** 21) }))).toEqual(refusal('over the limit of 2097152'))
})
