import { expect, onTestFinished, test, vi } from 'vitest'
import { givesSecret, redactorFor } from '../../src/stages/secrets.ts'
import { makePlan } from '../../src/targets/plan.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()

async function planned(target, files = {}) {
  const { targets } = await makePlan({
    cwd: scratch({ ...files, 'targets.yaml': JSON.stringify({ targets: [target] }) }),
  })
  return targets[0]
}

const redactorOf = async (target, files = {}) => redactorFor(await planned(target, files))

test.for<[object, boolean]>([
  [{ forwardEnv: ['PATH'] }, true],
  [{ env: { ACME_TOKEN: 'abc' } }, true],
  [{ env: { DATABASE: 'postgres://me:q1w2e3r4@db/app' } }, true],
  [{ config: { slack: { token: 'tok' } } }, true],
  [{ config: { webhookUrl: 'https://chat.invalid/T1/B2' } }, true],
  [{ overlay: [{ id: 'notes', config: { apiKey: 'sk-1' } }] }, true],
  [{ overlay: 'more.yml' }, true],
  [{ forwardEnv: ['DSH_DRIVE_NOT_SET'] }, false],
  [{ env: { MOOD: 'calm' }, config: { maxTokens: 4000, sortKey: 'name', apiKey: '' } }, false],
])('whether %j gives dsh a secret: %j', async ([settings, expected]) => {
  const target = await planned({ spec: 'dsh-notes', ...settings }, { 'more.yml': '[{ id: a, config: { pass: x } }]' })
  expect(await givesSecret(target.settings)).toBe(expected)
})

test.for<[object, string]>([
  [{ headers: { Authorization: 'opaquevalue' } }, 'opaquevalue'],
  [{ headers: { Authorization: 'Bearer q1w2e3r4' } }, 'q1w2e3r4'],
  [{ headers: [{ name: 'X-Api-Key', value: 'opaquevalue' }] }, 'opaquevalue'],
  [{ apiKeys: ['firstvalue', 'othervalue'] }, 'othervalue'],
  [{ apiKeys: { search: 'q1w2e3r4' } }, 'q1w2e3r4'],
  [{ cookie: 'theme=dark; sid=q1w2e3r4' }, 'q1w2e3r4'],
  [{ accessKeyId: 'q1w2e3r4' }, 'q1w2e3r4'],
  [{ smtp: { pass: 'hunter' } }, 'hunter'],
  [{ password: 987654321 }, '987654321'],
  [{ database: 'postgres://me:q1w2e3r4@db/app' }, 'q1w2e3r4'],
])('the config %j makes %j a secret', async ([config, secret]) => {
  expect((await redactorOf({ spec: 'dsh-notes', config })).text(`refused ${secret}`)).toBe('refused [redacted]')
})

test('a secret is known in any patch file that dsh reads, though it bends the rules of YAML', async () => {
  const files = { 'notes.yml': '# Mine\r- id: notes\r  config: {\r  password: q1w2e3r4\r}\r' }
  expect((await redactorOf({ patch: 'notes.yml' }, files)).text('refused q1w2e3r4')).toBe('refused [redacted]')
})

test('settings that are no credentials stay readable', async () => {
  const config = {
    maxTokens: 10000000,
    auth: { type: 'password', user: 'somebody' },
    apiKey: { __jsExpr: 'process.env.NOTES_KEY' },
    useToken: true,
    tokenizer: 'cl100k_base',
  }
  const text = '10000000 password somebody process.env.NOTES_KEY true cl100k_base'
  expect((await redactorOf({ spec: 'dsh-notes', config })).text(text)).toBe(text)
})

test.for([
  [['--header', 'X-Api-Token: q1w2e3r4']],
  [['--header=Authorization: Bearer q1w2e3r4']],
  [['--pat', 'q1w2e3r4']],
  [['--password=q1w2e3r4']],
  [['-e', 'NOTES_TOKEN=q1w2e3r4']],
])("a server's arguments %j hold a secret", async ([args]) => {
  const redactor = await redactorOf({ mcp: { serverName: 'notes', command: 'node', args } })
  expect(redactor.deep([...args, 'got q1w2e3r4'])).toEqual(
    [...args, 'got q1w2e3r4'].map((it) => it.replace('q1w2e3r4', '[redacted]')),
  )
})

test('a forwarded URL gives its password away nowhere', async () => {
  vi.stubEnv('NOTES_URL', 'postgres://me:q1w2e3r4@db/app')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect((await redactorOf({ spec: 'dsh-notes', forwardEnv: ['NOTES_URL'] })).text('got q1w2e3r4')).toBe(
    'got [redacted]',
  )
})
