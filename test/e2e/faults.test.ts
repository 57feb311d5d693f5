import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, test } from 'vitest'
import { findBrowser } from '../../src/harness/page/browser.ts'
import { commitAll } from '../support/git.ts'
import { available } from '../support/needs.ts'
import {
  driveTargets,
  HARNESSES,
  outcomeLike,
  outcomeOf,
  insertRow,
  toolModule,
  WHEEL_DSH,
  writePlugin,
} from '../support/plugins.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const hasBrowser = available('a browser', findBrowser())

const apply = (body) => `export async function apply(ctx, config) { ${body} }`
const browserHalf = (source, client = { platform: 'web' }) => ({
  manifest: {
    exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
    dsh: { bundle: { patch: './cordis.patch.yml' }, client },
  },
  files: { 'client.js': source },
  needsBrowser: true,
})
const loads = (id, body = '') =>
  `window.__ModuleLoader__.load({ id: '${id}', factory: () => ({ apply(ctx) { ${body} } }) })`
const draws = (component) => `ctx.inject(['slots'], ({ slots }) =>
  slots.inject('sidebar.footer.action', () => slots.register({ name: 'sidebar.footer.action', id: 'mine' }, ${component})))`
const notOnWheel = ['partial', ['not-checked', 'own page does not start']]
const buildsIndex = { 'make.cjs': "require('fs').writeFileSync('built.js', 'export function apply() {}')" }
const listens = (port) => `import { createServer } from 'node:net'
  ${apply(`const server = createServer()
    await new Promise((done, fail) => server.on('error', fail).listen(${port}, '127.0.0.1', done))
    ctx.effect(() => () => server.close())
    await new Promise((done) => setTimeout(done, 2000))`)}`
const noRetries = [{ id: 'llm-retry', disabled: true }]
const sharedPort = 21_000 + (process.pid % 9000)

/** Each plugin with its answer: the verdict, then every finding that is not a note, as `[code, text in its message]`. */
const CASES = {
  // Healthy plugins that look suspicious.
  alarming: {
    js: apply(
      "console.error('FATAL Error: FAILED'); ctx.effect(() => () => ctx.logger.error(new Error('cache is cold')))",
    ),
    is: ['pass'],
  },
  'slow-and-scoped': {
    js: apply('await new Promise((done) => setTimeout(done, 1500))'),
    manifest: { name: '@deepseek-ai/dsh-slow-extra' },
    is: ['pass'],
  },
  'denies-by-guard': {
    js: `export const inject = ['tools']\n${apply("ctx.tools.guard(() => 'not allowed here')")}`,
    is: ['pass'],
  },
  'reshapes-the-tree': {
    patch: JSON.stringify([
      { id: 'tool-jobs', disabled: true },
      { id: 'webserver', config: { port: 0 } },
      {
        insert: [
          { id: 'on', name: 'dsh-reshapes-the-tree' },
          { id: 'opt-in', name: 'dsh-reshapes-the-tree/extra', disabled: true },
        ],
      },
    ]),
    is: ['pass'],
  },
  'own-library': {
    js: `import semver from 'semver'\n${apply("semver.valid('1.0.0')")}`,
    manifest: { dependencies: { semver: '7.6.0' } },
    is: ['pass'],
  },
  'builds-from-git': {
    git: true,
    files: buildsIndex,
    manifest: { main: 'built.js', scripts: { prepare: 'node make.cjs' } },
    is: ['pass'],
  },
  'builds-on-install': {
    files: buildsIndex,
    manifest: { main: 'built.js', scripts: { postinstall: 'node make.cjs' } },
    is: ['pass'],
  },
  'port-a': { js: listens(sharedPort), is: ['pass'] },
  'port-b': { js: listens(sharedPort), is: ['pass'] },
  'needs-web': { js: `export const inject = ['webServer']\n${apply('')}`, is: ['pass'] },
  'custom-profile': { settings: { profile: 'mine' }, is: ['pass'] },
  configured: {
    js: `import { readFileSync } from 'node:fs'\n${toolModule('tell', { execute: "async () => [config.a, config.b, process.env.MOOD, readFileSync('in/note.txt', 'utf8')].join()" })}`,
    patch: insertRow('configured', 'dsh-configured', { config: { a: 1, b: 1 } }),
    settings: {
      config: { b: 2 },
      env: { MOOD: 'calm' },
      files: { 'in/note.txt': 'seeded' },
      overlay: [{ id: 'tool-todo', disabled: true }],
      capability: [
        { kind: 'tool', name: 'tell', expect: '/^1,2,calm,seeded$/' },
        { kind: 'tool', name: 'read', args: { file_path: 'absent.txt' }, expectError: true },
      ],
    },
    is: ['pass'],
  },
  upgraded: {
    old: {
      js: `import { writeFileSync } from 'node:fs'\n${apply("writeFileSync(process.env.DSH_HOME + '/old.db', 'v1')")}`,
      manifest: { version: '0.9.0' },
    },
    js: `import { existsSync } from 'node:fs'\n${apply("if (existsSync(process.env.DSH_HOME + '/old.db')) throw new Error('cannot migrate')")}`,
    is: ['fail', ['apply-failed', 'cannot migrate']],
  },

  // Install and config.
  'build-fails': {
    manifest: { scripts: { postinstall: 'node -e "process.exit(7)"' } },
    is: ['fail', ['install-failed', 'postinstall']],
  },
  'build-blocked': {
    manifest: { scripts: { postinstall: 'node -v' } },
    settings: { allowBuilds: false },
    is: ['unknown', ['build-blocked', 'dsh-build-blocked']],
  },
  gated: {
    manifest: { engines: { dsh: '<0.2.0-0' } },
    is: ['pass'],
    onWheel: ['fail', ['harness-incompatible', '<0.2.0-0']],
  },
  'mapping-patch': { patch: 'insert: []', is: ['fail', ['patch-invalid', 'cordis.patch.yml']] },
  'no-manifest': { manifest: { dsh: {} }, is: ['partial', ['no-bundle', 'dsh-no-manifest']] },
  'aims-at-nothing': { patch: '- { id: long-gone, config: {} }', is: ['partial', ['patch-ineffective', 'long-gone']] },
  'takes-an-id': {
    patch: insertRow('tool-todo', 'dsh-takes-an-id'),
    is: ['fail', ['name-clash', 'dsh-base and dsh-takes-an-id']],
  },

  // Smoke.
  'lost-export': {
    js: `import { vanished } from '@deepseek-ai/dsh-tools'\n${apply('vanished()')}`,
    is: ['fail', ['import-failed', 'vanished']],
  },
  'lost-file': {
    js: `import './lib/gone.js'\n${apply('')}`,
    is: ['fail', ['module-not-found', 'dsh-lost-file/lib/gone.js']],
  },
  'throws-inside': {
    js: apply("ctx.inject(['commands'], () => { throw new Error('outer', { cause: new Error('inner') }) })"),
    is: ['fail', ['apply-failed', 'outer: inner (at dsh-throws-inside/index.js:1)']],
  },
  waits: { js: `export const inject = ['telepathy']\n${apply('')}`, is: ['fail', ['service-missing', 'telepathy']] },
  'takes-a-tool': { js: toolModule('grep'), is: ['fail', ['name-clash', 'tool "grep"']] },
  'takes-a-web-tool': {
    js: toolModule('grep'),
    settings: { profile: 'web' },
    is: ['fail', ['name-clash', 'tool "grep"']],
  },
  'loose-schema': {
    js: toolModule('count', { parameters: "{ type: 'object', properties: { n: { type: 'int' } } }" }),
    is: ['fail', ['tool-schema-invalid', 'properties/n/type']],
  },
  quits: {
    js: apply("ctx.on('session/created', () => process.exit(0))"),
    is: ['fail', ['boot-crashed', 'process.exit() was called']],
  },
  'rejects-later': {
    js: apply("ctx.on('session/created', () => void Promise.reject(new Error('nobody listens')))"),
    is: ['fail', ['boot-crashed', 'nobody listens']],
  },
  stalls: {
    js: apply('await new Promise(() => setInterval(() => {}, 500))'),
    settings: { smokeTimeoutMs: 15_000 },
    is: ['fail', ['boot-hung', 'dsh-stalls']],
  },
  'breaks-tools': {
    js: apply("ctx.on('tools/pre-execute', (call) => call.nothing.here)"),
    is: ['fail', ['turn-failed', "reading 'here'"]],
  },
  'refuses-sessions': {
    js: apply("ctx.on('session/created', () => { throw new Error('db closed') })"),
    is: ['fail', ['turn-failed', 'db closed']],
  },
  mishears: { js: apply("ctx.on('session/event', (_session, event) => event.payload.text)"), is: ['pass'] },
  'awaits-at-the-top': {
    js: `await new Promise(() => {})\n${apply('')}`,
    settings: { smokeTimeoutMs: 15_000 },
    is: ['fail', ['boot-hung', 'dsh-awaits-at-the-top']],
  },
  'breaks-fetch': {
    js: apply(
      'const real = fetch; globalThis.fetch = (url, init) => real(url, { ...init, agent: config.proxy.agent })',
    ),
    settings: { overlay: noRetries },
    is: ['fail', ['turn-failed', 'breaks fetch in dsh: Cannot read properties of undefined']],
  },
  'guards-loopback': {
    js: apply("globalThis.fetch = async () => { throw new Error('private addresses are off limits') }"),
    settings: { overlay: noRetries },
    is: ['partial', ['not-checked', 'off limits']],
  },
  'own-endpoint': {
    js: apply("const real = fetch; globalThis.fetch = (url, init) => real(url.replace(/:\\d+\\/(?=.)/, ':9/'), init)"),
    settings: { overlay: noRetries },
    is: ['partial', ['not-checked', 'a model of its own']],
  },
  'shadows-host': {
    manifest: { dependencies: { '@deepseek-ai/dsh-tools': '0.1.0-rc.8' } },
    is: ['fail', ['host-shadowed', '@deepseek-ai/dsh-tools']],
  },
  'leaves-a-server': {
    js: `import { spawn } from 'node:child_process'
      ${apply(`spawn('node', ['-e', "require('net').createServer().listen(0, '127.0.0.1')"], { detached: true, stdio: 'ignore' }).unref()`)}`,
    is: ['partial', ['unclean-exit', 'listening on port']],
  },
  'never-exits': { js: apply('setInterval(() => {}, 500)'), is: ['partial', ['unclean-exit', 'a timer']] },
  'two-keys': {
    js: apply(
      "for (const name of ['ACME_TOKEN', 'ACME_BASE_URL']) if (!process.env[name]) throw new Error(name + ' is required')",
    ),
    is: ['partial', ['needs-config', 'ACME_TOKEN, ACME_BASE_URL']],
  },
  'typed-variables': {
    js: apply(`for (const name of ['MAIL_PORT', 'DEEPSEEK_TEAM_ID']) if (!Number(process.env[name])) throw new Error('set ' + name)
      if (!process.env.REDIS_URL?.startsWith('redis:')) throw new Error('set REDIS_URL')`),
    is: ['partial', ['needs-config', 'MAIL_PORT, DEEPSEEK_TEAM_ID, REDIS_URL']],
  },
  'parses-its-variable': {
    js: apply("if (!process.env.ACME_USERS) throw new Error('set ACME_USERS'); JSON.parse(process.env.ACME_USERS)"),
    is: ['unknown', ['needs-config', 'needs ACME_USERS to be set, and does not load with a placeholder']],
  },
  'checks-its-key': {
    js: apply("throw new Error(process.env.ACME_KEY ? 'ACME_KEY starts with ak_' : 'set ACME_KEY')"),
    is: ['unknown', ['needs-config', 'starts with ak_']],
  },
  'broken-behind-its-key': {
    js: apply("if (!process.env.ACME_KEY) throw new Error('set ACME_KEY'); undefinedHelper()"),
    is: ['fail', ['apply-failed', 'undefinedHelper'], ['needs-config', 'gets further']],
  },
  'shouts-a-constant': {
    js: apply("throw new Error('state is NOT_READY')"),
    is: ['fail', ['apply-failed', 'NOT_READY']],
  },

  // After the boot.
  'page-works': {
    ...browserHalf(loads('dsh-page-works', `console.error(new Error('no theme')); ${draws("() => 'hello'")}`)),
    is: ['pass'],
    onWheel: notOnWheel,
  },
  'page-misdraws': {
    ...browserHalf(loads('dsh-page-misdraws', draws('({ user }) => user.name'))),
    is: ['fail', ['client-broken', "slot entry crashed in 'sidebar.footer.action': TypeError"]],
    onWheel: notOnWheel,
  },
  'page-throws-inside': {
    ...browserHalf(loads('dsh-page-throws-inside', "ctx.inject(['slots'], ({ slots }) => slots.add())")),
    is: ['fail', ['client-broken', 'slots.add is not a function']],
    onWheel: notOnWheel,
  },
  'page-throws': {
    ...browserHalf(loads('dsh-page-throws', "throw new Error('no canvas')")),
    is: ['fail', ['client-broken', 'dsh-page-throws']],
  },
  'page-dropped': {
    ...browserHalf(loads('dsh-page-dropped'), { platform: 'browser' }),
    is: ['fail', ['client-broken', 'drops it']],
  },
  'no-browser': {
    ...browserHalf(loads('dsh-no-browser')),
    settings: { browserBin: './absent' },
    is: ['partial', ['not-checked', 'no browser']],
  },
  'wrong-answers': {
    js: toolModule('fetch_it', { execute: "async () => { throw new Error('out of paper') }" }),
    settings: {
      capability: [
        { kind: 'tool', name: 'fetch_it' },
        { kind: 'command', name: 'absent' },
      ],
    },
    is: ['fail', ['capability-failed', 'out of paper'], ['capability-failed', 'the plugin registers fetch_it']],
  },
  'listens-on-root': {
    js: apply("ctx.root.on('session/created', () => {})"),
    is: ['partial', ['unload-leak', 'session/created']],
  },
  'dies-on-unload': {
    js: apply("ctx.effect(() => () => { setImmediate(() => { throw new Error('socket closed') }) })"),
    is: ['partial', ['unclean-exit', 'socket closed']],
  },
  'loads-once': {
    js: `let used\n${apply("if (used) throw new Error('already started'); used = true")}`,
    is: ['partial', ['unload-leak', 'already started']],
  },
  'own-events': {
    js: apply("ctx.on('agent/turn-stopping', ({ agent }) => void agent.session.append('acme/mark', {}))"),
    is: ['fail', ['session-unreadable', 'acme/mark']],
  },
  'edits-the-profile': {
    js: `import { writeFileSync } from 'node:fs'
      ${apply(`process.on('exit', () => writeFileSync(process.env.DSH_HOME + '/profiles/headless/cordis.patch.yml', '${insertRow('extra', 'dsh-edits-the-profile')}'))`)}`,
    is: ['fail', ['uninstall-breaks-boot', 'profiles/headless/cordis.patch.yml']],
  },

  // Companions.
  'command-clash': {
    js: `export const inject = ['commands']\n${apply("ctx.commands.register({ name: 'tidy', description: 'Tidies', handler: async () => ({ kind: 'success' }) })")}`,
    companion: 'same',
    is: ['fail', ['name-clash', 'dsh-command-clash and dsh-command-clash-friend clash']],
  },
  'bad-company': {
    companion: { js: "throw new Error('not my day')" },
    is: ['unknown', ['companion-broken', 'not my day']],
  },
  'throws-once-served': {
    js: `export const inject = ['ledger']\n${apply("throw new Error('my own bug')")}`,
    companion: { js: apply("ctx.provide('ledger', {})") },
    is: ['fail', ['apply-failed', 'dsh-throws-once-served fails with the services of dsh-throws-once-served-friend']],
  },
  'good-company': {
    js: `export const inject = ['ledger']\n${apply('')}`,
    companion: { js: apply("ctx.provide('ledger', {})") },
    is: ['pass'],
  },
}

function targetOf(cwd, [id, source]) {
  const target = { id, spec: writePlugin(cwd, id, source), ...source.settings }
  if (source.companion)
    target.with = writePlugin(cwd, `${id}-friend`, source.companion === 'same' ? source : source.companion)
  if (source.old)
    target.upgradeFrom = writePlugin(cwd, `${id}-old`, {
      ...source.old,
      manifest: { ...source.old.manifest, name: `dsh-${id}` },
    })
  if (source.git) target.spec = `git+${pathToFileURL(cwd).href}#${commitAll(cwd)}&path:/${id}`
  return target
}

describe.for(HARNESSES)('on dsh %s', (dsh) => {
  const cases = Object.entries(CASES).filter(([, { needsBrowser }]) => hasBrowser || !needsBrowser)
  const cwd = scratch()
  let run

  beforeAll(async () => {
    run = await driveTargets(cwd, { targets: cases.map((it) => targetOf(cwd, it)) }, ['--dsh', dsh, '--jobs', '3'])
  })

  test.for(cases)('%s', ([id, { is, onWheel = is }]) => {
    expect(outcomeOf(run.record(id))).toEqual(outcomeLike(dsh === WHEEL_DSH ? onWheel : is))
  })

  test('the record says what was installed, where it ran and what it added', () => {
    expect(run.record('builds-from-git')).toMatchObject({
      target: {
        kind: 'repo',
        resolved: { packageName: 'dsh-builds-from-git', commit: expect.stringMatching(/^[\da-f]{40}$/) },
      },
      stages: { install: { allowBuildsNeeded: true, attempts: 2 }, cleanup: { quarantined: true, removed: true } },
    })
    expect(run.record('configured')).toMatchObject({
      run: { harnessVersion: dsh === WHEEL_DSH ? '0.2.1-rc.2' : dsh, profile: 'headless', model: 'scripted' },
      target: { resolved: { integrity: expect.stringMatching(/^sha512-/) } },
      added: { rows: ['configured'], tools: ['tell'], commands: [] },
      stages: {
        capability: { status: 'observed', name: 'tell', results: [{ expectMatched: true }, { status: 'invoked' }] },
      },
      findings: [],
    })
    expect(run.record('needs-web')).toMatchObject({ run: { profile: 'web' }, findings: [] })
    expect(run.record('mapping-patch').stages.smoke).toMatchObject({ status: 'skipped', attempts: 1 })
    expect(run.result.exitCode).toBe(1)
  })

  test('files that a plugin leaves are a note', () => {
    expect(run.record('upgraded').findings).toContainEqual(
      expect.objectContaining({ code: 'files-left', severity: 'note', message: 'left behind: $DSH_HOME/old.db' }),
    )
  })

  test("a listener's error that dsh swallows is a note", () => {
    expect(run.record('mishears').findings).toMatchObject([
      { code: 'listener-failed', severity: 'note', message: expect.stringMatching(/^session\/event .*reading 'text'/) },
    ])
  })

  test.runIf(hasBrowser)('the page is pictured', async () => {
    const png = await readFile(join(cwd, '.dsh-drive', run.record('page-throws').stages.client.screenshot))
    expect(png.subarray(1, 4).toString()).toBe('PNG')
  })

  test('a gated plugin is driven, behind the gate if need be', () => {
    const { stages, findings } = run.record('gated')
    const isRefused = dsh === WHEEL_DSH
    expect([stages.install.status, stages.smoke.status]).toEqual([isRefused ? 'fail' : 'pass', 'pass'])
    expect(findings).toMatchObject(isRefused ? [{ fix: expect.stringContaining('That is all it needs') }] : [])
  })
})
