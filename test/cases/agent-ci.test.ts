import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exportCase, importCases } from '../../src/cases/agent-ci.ts'
import { fileMiss } from '../../src/cases/assertions.ts'
import { readCase, writeCase } from '../../src/cases/case-files.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const theirs = (cwd) => ({
  id: 'case-0a1b2c3d',
  name: '修复 login',
  prompt: 'Fix the login\nand test it',
  cwd,
  provider: 'deepseek',
  model: 'deepseek-flash',
  assertions: {
    testCommand: 'npm test',
    forbiddenPaths: ['secrets'],
    expectFiles: ['src/'],
    maxSteps: 9,
    maxTokens: 900,
  },
  sourceSessionId: null,
  createdAt: '2026-01-02T03:04:05.000Z',
  updatedAt: '2026-01-03T03:04:05.000Z',
})

test('a case that is imported and exported is the same bytes', async () => {
  const json = JSON.stringify(theirs(scratch()), null, 2)
  const folder = scratch({ 'one.json': `\uFEFF${json.replaceAll('\n', '\r\n')}` })
  const { written } = await importCases({ file: join(folder, 'one.json'), to: folder })
  expect(exportCase(await readCase(written[0]))).toEqual({ id: 'case-0a1b2c3d', json, lost: [] })
})

test('in cases.json a bad entry is named and stops no other, and the repository can be replaced', async () => {
  const cases = [{ id: 'case-ffff', cwd: '/gone' }, theirs('/gone')]
  const [folder, repository] = [scratch({ 'cases.json': JSON.stringify({ version: 1, cases }, null, 2) }), scratch()]
  const request = { file: join(folder, 'cases.json'), to: folder, repository }
  const { written, problems } = await importCases(request)
  expect(problems).toEqual([expect.stringMatching(/cases.json:4: prompt is missing/)])
  expect(await readCase(written[0])).toMatchObject({ repository, model: 'real' })
  expect((await importCases(request)).problems[1]).toContain('exists')
})

test('an export names each setting that it drops', async () => {
  const settings = { repository: '.', folder: 'pkg', permissionMode: 'read-only', timeoutMs: 5000, prompt: 'x' }
  const { lost } = exportCase(await readCase(join(scratch({ 'a.yaml': JSON.stringify(settings) }), 'a.yaml')))
  expect(lost).toEqual([expect.stringMatching(/^folder/), 'permissionMode', 'timeoutMs'])
})

test('an import leaves out a forbidden path that can never match, and says so', async () => {
  const entry = { ...theirs(scratch()), assertions: { forbiddenPaths: ['.git/', '.git'] } }
  const folder = scratch({ 'one.json': JSON.stringify(entry) })
  const { written, notices } = await importCases({ file: join(folder, 'one.json'), to: folder })
  expect(notices).toEqual([expect.stringContaining('.git/')])
  expect((await readCase(written[0])).assertions.forbiddenPaths).toEqual(['.git'])
})

test.for([
  ...['.git/hooks', '**/.git', '/etc/hosts', 'a/../../b', '~/.ssh', '<case-home>/a', '!src'].map((path) => [
    `assertions: { forbiddenPaths: ['${path}'] }`,
    'forbiddenPaths[0] can never match',
  ]),
  ['repository: .\ncommit: 4e21234', 'put it in quotes'],
])('a case with %j is refused', async ([line, words]) => {
  await expect(readCase(join(scratch({ 'a.yaml': `prompt: x\n${line}` }), 'a.yaml'))).rejects.toThrow(words)
})

test('a case that could not be read is not written', async () => {
  await expect(writeCase(join(scratch(), 'a.yaml'), { name: '', prompt: 'x' })).rejects.toThrow('name must')
})

test.for([
  [[], 'forbidden-path'],
  [['package.json'], undefined],
])("a forbidden path counts from the session's folder unless the root has it: %j", ([startFiles, reason]) => {
  const miss = fileMiss({ forbiddenPaths: ['package.json'] }, ['pkg/package.json'], { folder: 'pkg', startFiles })
  expect(miss?.reason).toBe(reason)
})

test.for([
  [{ forbiddenPaths: ['src'] }, undefined],
  [{ forbiddenPaths: ['src'], matching: 'agent-ci' }, 'forbidden-path'],
  [{ forbiddenPaths: ['./src2/'] }, 'forbidden-path'],
  [{ forbiddenPaths: ['**/.env'] }, 'forbidden-path'],
  [{ forbiddenPaths: ['<case-checkout>/src2/./a.js'] }, 'forbidden-path'],
  [{ expectFiles: ['app/[id].tsx'] }, undefined],
  [{ expectFiles: ['src2', 'docs'] }, 'expect-file-missing'],
  [{ expectFiles: ['src2', 'docs'], matching: 'agent-ci' }, undefined],
])('%j gives %s', ([assertions, reason]) => {
  expect(fileMiss(assertions, ['src2/a.js', 'config/.env', 'app/[id].tsx'])?.reason).toBe(reason)
})
