import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findBrowser, withPage } from '../../src/harness/page/browser.ts'
import { cli } from '../support/cli.ts'
import { available } from '../support/needs.ts'
import { NPM_DSH, writePlugin } from '../support/plugins.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const patiently = { timeout: 120_000, interval: 100 }
const browser = findBrowser()

function watch(cwd, args) {
  const run = cli([...args, '--dsh', NPM_DSH], { cwd })
  let output = ''
  run.all.on('data', (chunk) => (output += stripVTControlCharacters(String(chunk))))
  onTestFinished(async () => {
    run.kill('SIGTERM')
    await run
  })
  const afterRuns = (count) =>
    vi.waitFor(() => expect(output.match(/^Report: /gm) ?? [], output).toHaveLength(count), patiently)
  return { run, afterRuns, output: () => output }
}

/** How often each target has been driven. */
function driveCounts(cwd) {
  const runs = join(cwd, '.dsh-drive', 'runs')
  const ids = readdirSync(runs).map((name) => JSON.parse(readFileSync(join(runs, name), 'utf8')).target.id)
  return Object.fromEntries(Object.entries(Object.groupBy(ids, (id) => id)).map(([id, all]) => [id, all.length]))
}

/** The UI's list hands its row elements from test to test as it redraws, so a row is found and clicked in one step. */
const clickInList = (page, name, button?: string) =>
  page.waitForFunction(
    ([text, id]) => {
      const rows = [...document.querySelectorAll<HTMLElement>('[data-testid=explorer-item]')]
      const row = rows.find(({ textContent }) => textContent.includes(text))
      const target = id ? row?.querySelector<HTMLElement>(`[data-testid=${id}]`) : row
      target?.click()
      return Boolean(target)
    },
    [name, button],
  )

test('--watch reruns just what a change touches, and not for build output', async () => {
  const cwd = scratch()
  const manifest = { main: 'dist/index.js', scripts: { prepack: 'rm -rf dist && mkdir dist && cp index.js dist' } }
  const targets = [writePlugin(cwd, 'built', { manifest }), writePlugin(cwd, 'other', { patch: '{' })]
  writeTree(cwd, { 'targets.yaml': JSON.stringify({ targets }) })
  const { run, afterRuns, output } = watch(cwd, ['--watch'])
  await afterRuns(1)

  writeFileSync(join(cwd, 'built', 'index.js'), "export function apply() { throw new Error('edited') }")
  await afterRuns(2)
  expect(driveCounts(cwd)).toEqual({ built: 2, other: 1 })

  writeFileSync(join(cwd, 'targets.yaml'), 'targets: [{ spek: a }]')
  await vi.waitFor(() => expect(output()).toContain('did you mean "spec"'), patiently)
  writeFileSync(
    join(cwd, 'targets.yaml'),
    JSON.stringify({ targets: [targets[0], { spec: targets[1], expect: 'fail' }, './new'] }),
  )
  await afterRuns(3)
  expect(driveCounts(cwd)).toEqual({ built: 2, other: 2, new: 1 })
  const { rows } = JSON.parse(readFileSync(join(cwd, '.dsh-drive', 'matrix.json'), 'utf8'))
  expect(rows.map(({ summary }) => summary.split(':')[0])).toEqual(['apply-failed', 'patch-invalid', 'bad-spec'])

  run.kill('SIGINT')
  expect(await run).toMatchObject({ exitCode: 130 })
})

test.runIf(available('a browser', browser))(
  '--ui shows a failure, and rerunning its stage runs the prerequisites',
  async () => {
    const cwd = scratch()
    const js = `import { appendFileSync } from 'node:fs'
    export function apply() { appendFileSync(${JSON.stringify(join(cwd, 'boots'))}, 'x'); throw new Error('shown in the UI') }`
    const { afterRuns, output } = watch(cwd, [writePlugin(cwd, 'broken', { js }), '--ui'])
    await afterRuns(1)
    const url = /http:\/\/localhost:\d+\/__vitest__\/\S*/.exec(output())[0]

    await withPage({ executable: browser, allowedHost: new URL(url).host, timeoutMs: 300_000 }, async (page) => {
      await page.goto(url)
      page.setDefaultTimeout(patiently.timeout)
      await clickInList(page, 'smoke')
      await page
        .getByText(/shown in the UI.*Fix:/s)
        .first()
        .waitFor()
      await clickInList(page, 'smoke', 'btn-run-test')
      await vi.waitFor(() => expect(readFileSync(join(cwd, 'boots'), 'utf8')).toBe('xx'), patiently)
    })
    expect(driveCounts(cwd)).toEqual({ broken: 1 })
  },
)
