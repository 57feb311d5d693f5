import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import which from 'which'
import { parse } from 'yaml'
import { VERSION } from '../../src/support/package-info.ts'
import { PROJECT_ROOT } from '../support/cli.ts'
import { available } from '../support/needs.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const actionlint = which.sync(process.env.ACTIONLINT_BIN ?? 'actionlint', { nothrow: true })
const { jobs } = parse(readFileSync(join(PROJECT_ROOT, '.github/workflows/release.yml'), 'utf8'))
const MANIFESTS = ['package.json', 'packages/settings/package.json']
const ADDRESS = 'https://example.invalid/acme/drive'

/** Runs the release's step that prepares the manifests, on copies of them. */
async function stamp(TAG) {
  const cwd = scratch(Object.fromEntries(MANIFESTS.map((name) => [name, readFileSync(join(PROJECT_ROOT, name))])))
  const { run } = jobs.pack.steps.find(({ id }) => id === 'stamp')
  const result = await execa('bash', ['-eo', 'pipefail', '-c', run], { cwd, env: { TAG, ADDRESS }, reject: false })
  return { result, manifests: MANIFESTS.map((name) => JSON.parse(readFileSync(join(cwd, name), 'utf8'))) }
}

test.runIf(available('actionlint', actionlint))('actionlint accepts our workflows', async () => {
  const cwd = scratch()
  cpSync(join(PROJECT_ROOT, '.github'), join(cwd, '.github'), { recursive: true })
  await execa('git', ['init', '-q'], { cwd })
  expect(await execa(actionlint, { cwd, reject: false })).toMatchObject({ stdout: '', exitCode: 0 })
})

test('a release names its repository in each package that it publishes', async () => {
  const { result, manifests } = await stamp(`v${VERSION}`)
  expect(result.exitCode, result.stdout + result.stderr).toBe(0)
  expect(manifests.map(({ name }) => name)).toEqual(jobs.publish.strategy.matrix.package)
  expect(manifests.map(({ repository }) => repository)).toEqual([
    { type: 'git', url: `git+${ADDRESS}.git` },
    { type: 'git', url: `git+${ADDRESS}.git`, directory: 'packages/settings' },
  ])
})

test('a tag that is not the version stops the release', async () => {
  expect((await stamp('v0.0.0')).result).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('the tag is v0.0.0'),
  })
})
