import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCaseTest } from '../../src/cases/case-test.ts'
import { Checkout } from '../../src/cases/checkout.ts'
import { Redactor } from '../../src/redact/redact.ts'
import { withSandbox } from '../../src/sandbox/sandbox.ts'
import { commitAll, git } from '../support/git.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()

test.for([
  ['nothing', 'true', []],
  ["a new folder's contents", 'mkdir -p a/b && touch a/b/文.txt', ['a/b/文.txt']],
  ['both sides of a rename', 'git mv old.txt new.txt', ['new.txt', 'old.txt']],
  ['a commit', 'echo x >old.txt && git commit -qam x', ['old.txt']],
  ['a commit that was undone', 'touch key && git add key && git commit -qm x && git reset -q --hard HEAD~', ['key']],
  ['a new mode', 'chmod +x old.txt', ['old.txt']],
  ['the same bytes written again', 'printf old >old.txt', []],
  ['an ignored file', 'touch run.log', ['run.log']],
  [
    'a file that git was told to overlook',
    'git update-index --assume-unchanged old.txt && echo x >old.txt',
    ['old.txt'],
  ],
  ['a stash and a branch', 'echo x >old.txt && git stash -q && git branch other && git stash apply -q', ['old.txt']],
])("the changed files after %s, and the user's refs stay as they were", async ([, script, files]) => {
  const repository = scratch({ 'old.txt': 'old', '.gitignore': '*.log' })
  commitAll(repository)
  const refs = git(repository, 'for-each-ref')
  await withSandbox({}, async (sandbox) => {
    const checkout = await Checkout.create({ repository }, sandbox)
    expect(await sandbox.run(['sh', '-c', script], { timeoutMs: 20_000 })).toMatchObject({ exitCode: 0 })
    expect((await checkout.changes()).files).toEqual(files)
  })
  expect(git(repository, 'for-each-ref')).toBe(refs)
})

test('line ends count as they are on disk, whatever the attributes say', async () => {
  const repository = scratch({ 'kept.bat': 'a\r\n', 'converted.bat': 'b\r\n' })
  commitAll(repository)
  writeTree(repository, { '.gitattributes': '*.bat text eol=crlf' })
  git(repository, 'add', '.gitattributes')
  git(repository, 'commit', '--message', 'Add attributes')
  await withSandbox({}, async (sandbox) => {
    const checkout = await Checkout.create({ repository }, sandbox)
    expect(await checkout.changes()).toEqual({ files: [], diff: '' })
    writeTree(sandbox.workspace, { 'converted.bat': 'b\n' })
    expect((await checkout.changes()).files).toEqual(['converted.bat'])
  })
})

test('changes that cannot be read are an error', async () => {
  await withSandbox({}, async (sandbox) => {
    const checkout = await Checkout.create({ files: { a: 'a' } }, sandbox)
    await sandbox.run(['rm', '-rf', '.git'], { timeoutMs: 20_000 })
    await expect(checkout.changes()).rejects.toThrow(/git/)
  })
})

test.for([
  ['a fresh report', 'cp good.txt new.xml', undefined],
  ['a failure in the report of a command that succeeds', 'cp bad.txt new.xml', 'test-failed'],
  ['only a stale report', 'true', 'test-failed'],
])('a test with a junit glob and %s', async ([, testCommand, reason]) => {
  const report = (body) => `<testsuite><testcase classname="A" name="b">${body}</testcase></testsuite>`
  await withSandbox({}, async (sandbox) => {
    for (const [name, body] of [
      ['old.xml', ''],
      ['good.txt', ''],
      ['bad.txt', '<failure message="no"/>'],
    ])
      await sandbox.write(join(sandbox.workspace, name), report(body))
    const place = { cwd: sandbox.workspace, sandbox, redactor: new Redactor(), changed: [] }
    expect(
      (await runCaseTest({ assertions: { testCommand, junit: '*.xml' }, timeoutMs: 20_000 }, place)).miss?.reason,
    ).toBe(reason)
  })
})

const printing = (text) => `printf '%s\\n' "${text}"; exit 1`
test.for([
  ['a program that is not installed', 'no-such-runner', 'service-unavailable'],
  ['dependencies that are not installed', 'sh -c "env node_modules/.bin/runner"', 'service-unavailable'],
  ['a script that the agent removed', './bin/check', 'test-failed'],
  ['such a script on the PATH', 'PATH=bin:$PATH check', 'test-failed'],
  ['a script that the agent did not write', './wanted.sh', 'test-failed'],
  [
    'no way to Maven',
    printing("> Could not GET 'https://m/a.pom'.\n> m: Name or service not known"),
    'service-unavailable',
  ],
  [
    'no way to download Gradle',
    printing('Exception in thread \\"main\\" java.net.UnknownHostException: g\n at org.gradle.wrapper.Download'),
    'service-unavailable',
  ],
  ['no way to npm', printing('npm error code ENOTFOUND'), 'service-unavailable'],
  ['a package that does not exist', printing('npm error code ETARGET'), 'test-failed'],
  [
    'a test whose own server is down',
    printing('Error: connect ECONNREFUSED\nnpm error code ELIFECYCLE'),
    'test-failed',
  ],
])('a test that fails for %s', async ([, testCommand, reason]) => {
  await withSandbox({}, async (sandbox) => {
    const place = { cwd: sandbox.workspace, sandbox, redactor: new Redactor(), changed: ['bin/check'] }
    expect((await runCaseTest({ assertions: { testCommand }, timeoutMs: 60_000 }, place)).miss.reason).toBe(reason)
  })
})
