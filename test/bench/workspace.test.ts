import { existsSync, readdirSync, readFileSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { slugOf, writeArtifact } from '../../src/bench/artifact.ts'
import { Root } from '../../src/bench/root.ts'
import { compareBenchmarks, inspectBenchmark, runBenchmark } from '../../src/bench/workspace.ts'
import { scratchFolders } from '../support/scratch.ts'
import { manifestJson, withProgram } from './support.ts'

const scratch = scratchFolders()

/** A root beside a folder whose name begins like its own, with a link to that folder. */
function workspace(manifest = {}, script = 'touch ran; echo 1') {
  const parent = scratch({
    'root/m.json': manifestJson(manifest),
    'root/..data/file': '',
    'root-2/m.json': manifestJson(),
  })
  const [root, outside] = [withProgram(join(parent, 'root'), script), withProgram(join(parent, 'root-2'))]
  symlinkSync(outside, join(root, 'link'))
  return { root, outside, manifestPath: 'm.json', artifactDir: 'out' }
}

describe.each([
  ['../root-2', 'lies outside the root'],
  ['link', 'a link leads out of the root'],
])('by way of %s', (way, refusal) => {
  test.each([
    { target: { files: [`${way}/run`] } },
    { runner: { executable: `${way}/run` } },
    { runner: { cwd: way } },
  ])('%j is refused', async (manifest) => {
    await expect(runBenchmark(workspace(manifest))).rejects.toThrow(refusal)
  })

  test('a manifest or a report is refused', async () => {
    const request = workspace()
    const path = `${way}/m.json`
    const report = (await runBenchmark(request)).artifact.path
    await expect(inspectBenchmark({ ...request, manifestPath: path })).rejects.toThrow(refusal)
    await expect(compareBenchmarks({ ...request, baselinePath: path, currentPath: report })).rejects.toThrow(refusal)
    await expect(compareBenchmarks({ ...request, baselinePath: report, currentPath: path })).rejects.toThrow(refusal)
  })
})

test('links that stay inside are followed, and a name may begin with two dots', async () => {
  const request = workspace({ target: { files: ['alias', '..data/file'] } })
  symlinkSync('run', join(request.root, 'alias'))
  const root = join(request.outside, 'to-root')
  symlinkSync(request.root, root)
  const { target } = await inspectBenchmark({ ...request, root })
  expect(target.files.map(({ path }) => path)).toEqual(['run', '..data/file'])
  expect(existsSync(join(root, 'ran'))).toBe(false)
})

test('a missing root, and a folder in place of a file, are named', async () => {
  await expect(inspectBenchmark({ root: join(scratch(), 'gone'), manifestPath: 'm' })).rejects.toThrow('no such folder')
  await expect(inspectBenchmark(workspace({ target: { files: ['..data'] } }))).rejects.toThrow(
    'target.files ..data: not a file',
  )
})

test.each([
  ['../root-2/out', 'lies outside the root'],
  ['link/out', 'link is a link'],
  ['run/out', 'run is a file'],
])('the artifact folder %s is refused before anything runs', async (artifactDir, refusal) => {
  const request = workspace()
  await expect(runBenchmark({ ...request, artifactDir })).rejects.toThrow(refusal)
  expect(existsSync(join(request.root, 'ran'))).toBe(false)
})

test('an artifact folder that becomes a link during the run is refused', async () => {
  const request = workspace({}, 'ln -s ../root-2 out; echo 1')
  await expect(runBenchmark(request)).rejects.toThrow('out is a link')
  expect(readdirSync(request.outside)).toEqual(['m.json', 'run'])
})

test('the same document can be stored twice, but nothing is ever overwritten', async () => {
  const root = await Root.open(scratch())
  const store = () => writeArtifact(root, 'a/b', 'x', { n: 1 })
  const artifact = await store()
  expect(await store()).toEqual(artifact)

  const file = join(root.path, artifact.path)
  writeFileSync(file, '{\n  "n": 2\n}\n')
  await expect(store()).rejects.toThrow('left as it is')
  expect(readFileSync(file, 'utf8')).toContain('2')

  const elsewhere = join(scratch(), 'target')
  unlinkSync(file)
  symlinkSync(elsewhere, file)
  await expect(store()).rejects.toThrow('left as it is')
  expect(existsSync(elsewhere)).toBe(false)
})

test('the longest names that a manifest allows still make a file name', async () => {
  const request = workspace({ suite: { name: 's'.repeat(128), revision: '1' }, target: { revision: 'r'.repeat(128) } })
  expect(basename((await runBenchmark(request)).artifact.path)).toHaveLength(255)
})

test.each([
  ['@Scope/Name+1', 'scope-name-1'],
  ['a--b/-c--', 'a--b--c'],
  ['日本', 'benchmark'],
])('the slug of %s is %s', (label, slug) => {
  expect(slugOf(label)).toBe(slug)
})
