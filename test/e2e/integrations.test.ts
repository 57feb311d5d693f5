import { beforeAll, describe, expect, test } from 'vitest'
import { CLI } from '../support/cli.ts'
import { driveTargets, HARNESSES, outcomeLike, outcomeOf, writePlugin } from '../support/plugins.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const SECRET = 'hunter2-for-the-vault'

const serverReading = (answer) => `import { createInterface } from 'node:readline'
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line)
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'n', version: '1' } },
      'tools/list': { tools: [{ name: 'tell', description: 'Tells', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: 'told ' + ${answer} }] },
    }[method]
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }))
  }`
const rowFor = (id, args) => `- insert:
    - id: ${id}
      name: '@deepseek-ai/dsh-mcp-client'
      config: { serverName: ${id}, transport: stdio, command: node, args: [${args}] }
`
const mcp = (script, more = {}) => ({ serverName: 'notes', command: 'node', args: [`./${script}`], ...more })
const editing = (install, uninstall = 'text.replace(row, "")') => {
  const script = (expression) => [
    'node',
    '-e',
    `const file = process.env.DSH_HOME + "/cordis.patch.yml", text = fs.readFileSync(file, "utf8"), row = "- {id: llm-retry, disabled: true}\\n"; fs.writeFileSync(file, ${expression})`,
  ]
  return { install: script(install), uninstall: script(uninstall) }
}

function casesIn(cwd) {
  writeTree(cwd, {
    'plain.mjs': serverReading('process.argv[2]'),
    'keyed.mjs': serverReading('process.env.NOTES_API_KEY'),
    'crash.mjs': "throw new Error('no database')",
    'misfit.mjs': serverReading('1').replace("inputSchema: { type: 'object'", "inputSchema: { type: 'string'"),
    'mute.mjs': 'setInterval(() => {}, 1000)',
    'notes.yml': `\uFEFF# Notes\r\n${rowFor('notes', JSON.stringify(`${cwd}/plain.mjs`)).replaceAll('\n', '\r\n')}`,
    'mapping.yml': 'id: not-a-list',
  })
  const tell = (expect) => ({ kind: 'tool', name: 'mcp__notes__tell', expect })
  return {
    server: [{ mcp: mcp('plain.mjs', { args: ['./plain.mjs', 'you'] }), capability: tell('told you') }, ['pass']],
    patch: [{ patch: 'notes.yml', capability: tell('told') }, ['pass']],
    'bad-patch': [{ patch: 'mapping.yml' }, ['fail', ['patch-invalid', 'array']]],
    'lost-patch': [{ patch: 'nowhere.yml' }, ['unknown', ['bad-spec', 'no such file']]],
    missing: [{ mcp: mcp('plain.mjs', { command: 'no-such-server' }) }, ['fail', ['mcp-failed', 'no-such-server']]],
    crashing: [{ mcp: mcp('crash.mjs') }, ['fail', ['mcp-failed', 'no database']]],
    misfit: [{ mcp: mcp('misfit.mjs') }, ['fail', ['mcp-failed', 'inputSchema']]],
    mute: [{ mcp: mcp('mute.mjs'), mcpTimeoutMs: 2000 }, ['fail', ['mcp-failed', 'answer']]],
    stripped: [{ mcp: mcp('keyed.mjs') }, ['pass']],
    required: [
      { mcp: mcp('plain.mjs'), forwardEnv: ['VAULT_TOKEN'], requiresEnv: ['VAULT_TOKEN'] },
      ['fail', ['env-stripped', 'VAULT_TOKEN']],
    ],
    given: [
      {
        mcp: mcp('keyed.mjs', {
          env: {
            NOTES_API_KEY: { __jsExpr: "process.env.VAULT_TOKEN ?? ''" },
            SPARE: { __jsExpr: "process.env.NOT_SET ?? ''" },
          },
        }),
        forwardEnv: ['VAULT_TOKEN'],
        requiresEnv: ['NOTES_API_KEY'],
        capability: tell(SECRET.slice(0, 7)),
      },
      ['pass'],
    ],
    unset: [
      { mcp: mcp('keyed.mjs', { env: { NOTES_API_KEY: { __jsExpr: 'process.env.NOTES_API_KEY' } } }) },
      ['partial', ['needs-config', 'NOTES_API_KEY']],
    ],
    packaged: [
      { spec: writePlugin(cwd, 'packaged', { patch: rowFor('packaged', 'gone.mjs') }) },
      ['fail', ['mcp-failed', 'gone.mjs']],
    ],
    'our-installer': [
      {
        installer: {
          install: ['node', CLI, 'patch', 'add', './notes.yml'],
          uninstall: ['node', CLI, 'patch', 'remove', 'notes'],
        },
        capability: tell('told'),
      },
      ['pass'],
    ],
    appends: [
      { installer: editing('text + row', 'text.replaceAll(row, "")') },
      ['fail', ['patch-duplicated', 'llm-retry']],
    ],
    overwrites: [{ installer: editing('row', '"[]"') }, ['fail', ['patch-damaged', 'neighbour-notes']]],
    'drops-comments': [
      { installer: editing('text.replace(row, "").replace(/ *#.*/g, "") + row') },
      ['partial', ['patch-reformatted', 'comments']],
    ],
    corrupts: [
      { installer: editing('text.replace(row, "") + row', 'text.replace(row, "  : [")') },
      ['fail', ['uninstall-breaks-boot', 'cordis.patch.yml']],
    ],
    'stays-installed': [
      { installer: editing('text.replace(row, "") + row', 'text') },
      ['partial', ['uninstall-failed', 'llm-retry']],
    ],
  }
}

describe.for(HARNESSES)('on dsh %s', (dsh) => {
  const cwd = scratch()
  const cases = Object.entries(casesIn(cwd))
  let run

  beforeAll(async () => {
    const targets = cases.map(([id, [target]]) => Object.assign(target, { id }))
    run = await driveTargets(cwd, { targets }, ['--dsh', dsh], { VAULT_TOKEN: SECRET })
  })

  test.for(cases)('%s', ([id, [, outcome]]) => expect(outcomeOf(run.record(id))).toEqual(outcomeLike(outcome)))

  test('the record shows the real spawn', () => {
    expect(run.record('server')).toMatchObject({
      target: { kind: 'path' },
      added: { tools: expect.arrayContaining(['mcp__notes__tell']) },
      stages: {
        smoke: { servers: [{ argv: ['node', `${cwd}/plain.mjs`, 'you'], cwd: '<testdrive-temp>/workspace' }] },
      },
    })
    expect(run.record('given').stages.smoke.servers[0].env).toContain('NOTES_API_KEY')
    expect(run.record('required').stages.smoke.servers[0].env).not.toContain('VAULT_TOKEN')
  })

  test("a variable that only the server's script names is found with no set-up", () => {
    expect(run.record('stripped').findings).toMatchObject([
      { code: 'env-stripped', severity: 'note', message: expect.stringContaining('NOTES_API_KEY') },
    ])
  })

  test("a mute server is caught by our limit, not by dsh's minute", () => {
    expect(run.record('mute').findings[0].cause).toBe('its MCP server never answers')
  })

  test("an installer's damage comes with the diff", () => {
    expect(run.record('drops-comments').stages.install.outputTail).toContain('-# My own settings.')
  })

  test('an uninstaller that breaks the patch file gets a fix for uninstallers', () => {
    expect(run.record('corrupts').findings[0].fix).toContain('uninstaller')
  })

  test('a forwarded value is in no output', () => {
    expect(run.record('given').stages.capability.detail).toBe('told [redacted]')
    expect(JSON.stringify([run.records, run.matrix, run.result.all])).not.toContain(SECRET)
  })
})
