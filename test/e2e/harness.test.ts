import { chmodSync, readdirSync, writeFileSync } from 'node:fs'
import { createServer as createHttpServer } from 'node:http'
import { createServer } from 'node:net'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Dsh, sandboxFor } from '../../src/harness/dsh.ts'
import { findHarness } from '../../src/harness/harness.ts'
import { LiveDsh } from '../../src/harness/live-dsh.ts'
import { startScriptedModel } from '../../src/model/scripted-model.ts'
import { listenOnLoopback } from '../../src/sandbox/loopback.ts'
import { readRegistrySettings } from '../../src/sandbox/registry-settings.ts'
import { withSandbox } from '../../src/sandbox/sandbox.ts'
import { cli } from '../support/cli.ts'
import { driveTargets, HARNESSES, NPM_DSH, readResults, writePlugin } from '../support/plugins.ts'
import { scratchFolders } from '../support/scratch.ts'
import { harnessNamed } from '../support/sessions.ts'

const scratch = scratchFolders()
const causes = ({ verdict, findings }) => [verdict, ...findings.map(({ code, blame }) => `${code} ${blame}`)]

/** A `dsh` script that runs the real one after `prelude`, which may change `args`. */
async function wrappedDsh(prelude) {
  const { argv } = await findHarness(NPM_DSH, { registry: await readRegistrySettings('.'), notify() {} })
  const folder = scratch({
    dsh: `#!/usr/bin/env node
      const fs = require('node:fs')
      const args = process.argv.slice(2)
      ${prelude}
      process.exitCode = require('node:child_process').spawnSync(process.execPath, [${JSON.stringify(argv[1])}, ...args], { stdio: 'inherit' }).status`,
  })
  chmodSync(join(folder, 'dsh'), 0o755)
  return folder
}

/** A loopback server that hangs up on every connection. */
async function deadServer() {
  const server = createServer((socket) => socket.destroy())
  onTestFinished(() => server.close())
  return { server, url: `http://127.0.0.1:${await listenOnLoopback(server)}/` }
}

test('a harness that breaks makes every verdict unknown, even with a good control kept', async () => {
  const cwd = scratch()
  const broken = join(cwd, 'broken')
  const folder = await wrappedDsh(
    `if (fs.existsSync(${JSON.stringify(broken)}) && args[0] === '--profile' && !args.includes('--dump-config')) throw new Error('drifted install')`,
  )
  const env = { PATH: folder + delimiter + process.env.PATH }
  const good = writePlugin(cwd, 'good')
  expect((await driveTargets(cwd, { targets: [good] }, [], env)).record('good')).toMatchObject({
    verdict: 'pass',
    reproduce: expect.stringContaining('--dsh dsh'),
  })

  writeFileSync(broken, '')
  const { records, result } = await driveTargets(
    cwd,
    { targets: [good, writePlugin(cwd, 'bad', { patch: '{' })] },
    [],
    env,
  )
  expect(records.map(causes)).toEqual([
    ['unknown', 'harness-broken harness'],
    ['unknown', 'harness-broken harness'],
  ])
  expect(result).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('drifted install') })
})

test('where the probe cannot work, the drive goes on and says what went unchecked', async () => {
  const cwd = scratch()
  const folder = await wrappedDsh(`if (args.includes('--patch')) throw new Error('no patches here')`)
  const targets = [writePlugin(cwd, 'good'), writePlugin(cwd, 'bad', { js: "throw new Error('plain to see')" })]
  const { records } = await driveTargets(cwd, { targets }, ['--dsh', join(folder, 'dsh')])
  expect(records.map(causes)).toEqual([
    ['partial', 'not-checked harness'],
    ['fail', 'import-failed plugin'],
  ])
})

test('an unreachable registry is the network, and a package that is not there is not', async () => {
  const cwd = scratch()
  const { url } = await deadServer()
  const absent = 'dsh-drive-no-such-package-7f3a'
  const targets = [
    { id: 'offline', spec: 'dsh-anything', registry: url, env: { pnpm_config_fetch_retries: 0 } },
    absent,
    writePlugin(cwd, 'needy', { manifest: { dependencies: { [absent]: '1.0.0' } } }),
  ]
  const { records, record } = await driveTargets(cwd, { defaults: { dsh: NPM_DSH }, targets })
  expect(records.map(causes)).toEqual([
    ['unknown', 'network environment'],
    ['fail', 'package-not-found plugin'],
    ['fail', 'install-failed plugin'],
  ])
  expect(record('offline').stages.install.attempts).toBe(2)
})

test("a server that answers, but not with the package, is not the plugin's fault", async () => {
  const server = createHttpServer(({ url }, response) =>
    response.writeHead(Number(url.split('/')[1])).end('<html>Sign in</html>'),
  )
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`
  onTestFinished(() => server.close().closeAllConnections())
  const targets = [
    ...['503/a.tgz', '403/b.tgz', '404/c.tgz', '200/acme/page'].map((path) => `${url}/${path}`),
    { spec: 'dsh-behind-a-portal', registry: `${url}/200/` },
  ]
  const defaults = { dsh: NPM_DSH, env: { pnpm_config_fetch_retries: 0 } }
  expect((await driveTargets(scratch(), { defaults, targets })).records.map(causes)).toEqual([
    ['unknown', 'network environment'],
    ['unknown', 'bad-spec target'],
    ['fail', 'package-not-found plugin'],
    ['unknown', 'bad-spec target'],
    ['unknown', 'network environment'],
  ])
})

test('two harnesses of one version keep their own rows', async () => {
  const cwd = scratch()
  const other = join(await wrappedDsh("process.env.PATCHED = 'yes'"), 'dsh')
  const js = "export function apply() { if (process.env.PATCHED) throw new Error('not here') }"
  const file = { defaults: { dsh: [other, NPM_DSH] }, targets: [writePlugin(cwd, 'picky', { js })] }
  await driveTargets(cwd, file)
  const { matrix, result } = await driveTargets(cwd, file, ['--rerun-failed'])
  expect(matrix.rows.map(({ harnessName, verdict, reused }) => [harnessName, verdict, reused])).toEqual([
    [other, 'fail', undefined],
    [NPM_DSH, 'pass', true],
  ])
  expect(result.stdout).toContain(`picky on dsh ${NPM_DSH} (${other})`)
})

test('two runs install a harness once, and later ones need no network', async () => {
  const [cwd, cache] = [scratch(), scratch()]
  const args = [writePlugin(cwd, 'good'), '--dsh', HARNESSES.at(-1)]
  const runs = await Promise.all(
    ['a', 'b'].map((out) => cli([...args, '--out', out], { cwd, env: { DSH_DRIVE_CACHE: cache } })),
  )
  expect(runs).toMatchObject([0, 1].map(() => ({ exitCode: 0, stderr: expect.stringContaining('Installed dsh') })))
  expect(readdirSync(join(cache, 'harnesses'))).toHaveLength(1)

  const { url } = await deadServer()
  const env = { DSH_DRIVE_CACHE: cache, npm_config_registry: url, PIP_INDEX_URL: url }
  expect(await cli(args, { cwd, env })).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('Install') })
})

test('a latest that fails gives way to the pinned version, and is not asked for again', async () => {
  const [cwd, cache] = [scratch(), scratch()]
  const { url, server } = await deadServer()
  let asked = 0
  server.on('connection', () => asked++)
  const env = { DSH_DRIVE_CACHE: cache, npm_config_registry: url, npm_config_fetch_retries: '0' }
  const counts = []
  for (const out of ['first', 'second']) {
    const { stderr } = await cli([writePlugin(cwd, 'good'), '--out', out], { cwd, env })
    expect(stderr).toContain(`Using dsh ${NPM_DSH}, as npm's latest does not work`)
    expect(readResults(join(cwd, out)).records.map(causes)).toEqual([['unknown', 'network environment']])
    counts.push(asked)
  }
  // Both runs try to install the pinned version; only the first also looks up the tag.
  expect(counts[1] - counts[0]).toBeLessThan(counts[0])
})

test('a port that another program holds is not the fault of the plugin', async () => {
  const cwd = scratch()
  const { port } = new URL((await deadServer()).url)
  const js = `import { createServer } from 'node:net'\nexport function apply() { createServer().listen(${port}, '127.0.0.1') }`
  const { records } = await driveTargets(cwd, {
    defaults: { dsh: NPM_DSH },
    targets: [writePlugin(cwd, 'server', { js })],
  })
  expect(records.map(causes)).toEqual([['unknown', 'machine-fault environment']])
})

describe.for(HARNESSES)('a real model on dsh %s', (dsh) => {
  test('gets the task, and one that refuses the key leaves the smoke at boot-ok', async () => {
    const cwd = scratch()
    const prompts = []
    const model = await startScriptedModel(({ prompt }) => (prompts.push(prompt), { text: 'ok' }))
    const refusing = createHttpServer((_request, response) => response.writeHead(401).end('{}'))
    onTestFinished(() => model.close())
    onTestFinished(() => void refusing.close())
    const port = await listenOnLoopback(refusing)
    const urls = (url) => ({ DEEPSEEK_BASE_URL: url, DEEPSEEK_SEARCH_BASE_URL: url })
    const spec = writePlugin(cwd, 'good')
    const targets = [
      { id: 'answers', spec, env: urls(model.env.DEEPSEEK_BASE_URL) },
      { id: 'refuses', spec, env: urls(`http://127.0.0.1:${port}`) },
    ]
    const defaults = { dsh, forwardEnv: ['DEEPSEEK_API_KEY'], headlessTask: '-v: name a colour' }
    const { record } = await driveTargets(cwd, { defaults, targets }, [], { DEEPSEEK_API_KEY: 'key-for-loopback' })
    expect(record('answers')).toMatchObject({
      verdict: 'pass',
      run: { model: 'real' },
      stages: { smoke: { taskCompleted: true } },
    })
    expect(prompts.join()).toContain('-v: name a colour')
    expect(record('refuses')).toMatchObject({
      verdict: 'partial',
      findings: [{ code: 'not-checked' }],
      stages: { smoke: { status: 'boot-ok' } },
    })
  })
})

test.for(HARNESSES)('an idle dsh %s waits for a first question that comes late', async (name) => {
  const harness = await harnessNamed(name)
  await withSandbox(sandboxFor(harness, {}), async (sandbox) => {
    const dsh = new Dsh(harness, sandbox, 'headless')
    const { rows } = (await dsh.dump([], 60_000)).dump
    const live = await LiveDsh.launch(dsh, { rows, patchFiles: [], env: {}, timeoutMs: 300_000 })
    // On a busy machine dsh can be done starting before we get to ask.
    await Promise.race([live.process.exited, sleep(4000)])
    expect(await live.ask('settle', null)).toHaveProperty('rows')
    expect(await live.exit()).toMatchObject({ result: { exitCode: 0 } })
  })
})
