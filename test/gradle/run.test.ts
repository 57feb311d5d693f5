import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { renderGradleResult } from '../../src/gradle/render.ts'
import { runGradle } from '../../src/gradle/run.ts'
import { liveProcess } from '../../src/sandbox/process-table.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const env = { PATH: process.env.PATH }
const REPORTS = 'app/build/test-results/testDebugUnitTest'
const passing = (testClass: string, name = 'x') => `<testcase classname="${testClass}" name="${name}"/>`
const failing = (testClass: string) => `<testcase classname="${testClass}" name="x"><failure message="no"/></testcase>`
const suite = (...tests: string[]) => `<testsuite>${tests.join('')}</testsuite>`
const writes = (...tests: string[]) => `mkdir -p ${REPORTS}; echo '${suite(...tests)}' >${REPORTS}/TEST-a.xml`
const earlier = (...tests: string[]) => ({ [`${REPORTS}/TEST-a.xml`]: suite(...tests) })

/** A project whose wrapper logs its arguments and runs `script`, for endings that Gradle does not give on demand. */
function project(script: string, files = {}) {
  const root = scratch({
    gradlew: `#!/bin/sh\necho "$*" >>calls\n${script}\n`,
    'app/build.gradle': 'android {}',
    ...files,
  })
  chmodSync(join(root, 'gradlew'), 0o755)
  return root
}
const callsIn = (root: string) => readFileSync(join(root, 'calls'), 'utf8').trim().split('\n')

test.each([
  ['passing tests', writes(passing('A')), 'passed'],
  ['a build that ignores failures', writes(failing('A')), 'failed'],
  ['a build that fails after its tests', `${writes(passing('A'))}; exit 1`, 'failed'],
  ['a build that leaves the old report', 'true', 'parse_error'],
  ['an empty report', writes(), 'parse_error'],
])('the status of %s', async (_name, script, executionStatus) => {
  const result = await runGradle({}, { root: project(script, earlier(passing('Earlier'))), env })
  expect(result).toMatchObject({ executionStatus, success: executionStatus === 'passed' })
})

test.each([
  ['7.5.1', '--rerun-tasks'],
  ['7.6', '--rerun'],
  ['8.10-rc-1', '--rerun'],
])('the argv for Gradle %s', async (version, flag) => {
  const properties = `distributionUrl=https\\://example.com/gradle-${version}-bin.zip\r\n`
  const root = project('', { 'gradle/wrapper/gradle-wrapper.properties': properties })
  await runGradle({ module: ' ', variant: ' freeRelease ', testFilter: 'a.B$C.*' }, { root, env })
  expect(callsIn(root)).toEqual([`:app:testFreeReleaseUnitTest --tests a.B$C.* ${flag} --no-daemon --console=plain`])
})

test.each([
  [{ module: 'app:..' }, 'module must be a Gradle project path'],
  [{ module: '../app' }, 'module must be a Gradle project path'],
  [{ variant: 'Debug clean' }, 'variant must be a build variant'],
  [{ task: '--offline' }, 'task must be the name of a test task'],
  [{ task: ':app:test' }, 'its project path is the module'],
  [{ task: 'test', variant: 'Debug' }, 'task cannot be combined with variant'],
  [{ testFilter: '--offline' }, 'testFilter must be a pattern'],
  [{ testFilter: 'a&b' }, 'testFilter must be a pattern'],
  [{ testFilter: 'a'.repeat(301) }, 'testFilter must be a pattern'],
  [{ timeoutMs: 999 }, 'timeoutMs must be at least 1000'],
  [{ testFilter: 'A', rerunFailed: true }, 'rerunFailed cannot be combined with testFilter'],
  [{ modul: 'app' }, 'did you mean "module"?'],
])('refuses %j before anything runs', async (options, message) => {
  const root = project('')
  await expect(runGradle(options, { root, env })).rejects.toThrow(message)
  expect(existsSync(join(root, 'calls'))).toBe(false)
})

test('a wrapper that cannot run is explained', async () => {
  await expect(runGradle({}, { root: scratch({ gradlew: '' }), env })).rejects.toThrow('chmod +x gradlew')
  const root = project('', { gradlew: '#!/bin/sh\r\n' })
  await expect(runGradle({}, { root, env })).rejects.toThrow(/gradlew:1: .*CRLF/)
})

test('the prefix wraps the build, which sees only the given environment', async () => {
  const root = project('echo "$CONFINED/$HOME/$STORE_PASSWORD"; echo oops >&2')
  const context = { root, env: { ...env, STORE_PASSWORD: 'hunter2hunter2' }, argvPrefix: ['env', 'CONFINED=yes'] }
  expect((await runGradle({}, context)).rawOutputTail).toBe('yes//[redacted]\n\n[stderr]\noops')
  const missing = await runGradle({}, { ...context, argvPrefix: [join(root, 'no-sandbox')] })
  expect(missing.executionStatus).toBe('execution_error')
})

test('the tail is the end of a long output', async () => {
  const { rawOutputTail } = await runGradle({}, { root: project('seq 1 100000'), env })
  expect(rawOutputTail).toHaveLength(6000)
  expect(rawOutputTail).toMatch(/\n100000$/)
})

test.runIf(process.platform === 'linux')('a timeout ends a daemon that left the process group', async () => {
  const root = project(`${writes(passing('A'))}; setsid sleep 600 & echo $! >pid; wait`)
  expect(await runGradle({ timeoutMs: 1500 }, { root, env })).toMatchObject({
    executionStatus: 'timeout',
    success: false,
  })
  expect(liveProcess(Number(readFileSync(join(root, 'pid'), 'utf8')))).toBeUndefined()
})

test.each([
  ['passing reports', earlier(passing('A')), writes(passing('A'), passing('B')), 'no_previous_failures', 2],
  ['no reports', {}, writes(passing('A')), 'no_previous_failures', 1],
  ['no reports, and a test that fails', {}, writes(failing('A')), 'failed', 1],
  ['passing reports, and a build that broke since', earlier(passing('A')), 'exit 1', 'failed', 0],
  ['passing reports, and no test left', earlier(passing('A')), 'true', 'parse_error', 0],
])('with %s, a rerun runs the whole task', async (_name, files, script, executionStatus, total) => {
  expect(await runGradle({ rerunFailed: true }, { root: project(script, files), env })).toMatchObject({
    executionStatus,
    success: executionStatus === 'no_previous_failures',
    selectedFilters: [],
    summary: { total },
  })
})

describe('the task', () => {
  const FREE = 'testFreeDebugUnitTest'
  const reportsAs = (task, ...tests) => writes(...tests).replaceAll('testDebugUnitTest', task)
  const runs = (task, ...tests) => `echo '> Task :app:${task}'; ${reportsAs(task, ...tests)}`

  test.each([
    ['the only flavor', runs(FREE, passing('A')), FREE, 'passed'],
    ['that flavor in a quiet build', reportsAs(FREE, passing('A')), FREE, 'passed'],
    ['that flavor with no tests', `echo '> Task :app:${FREE} NO-SOURCE'`, FREE, 'parse_error'],
    ['no task that comes after it', `${runs(FREE, failing('A'))}; ${runs('testReport', passing('B'))}`, FREE, 'failed'],
    ["not another module's", `${runs(FREE, passing('A'))}; echo '> Task :lib:testDebugUnitTest'`, FREE, 'passed'],
    [
      'not what a test printed',
      `${runs(FREE, passing('A'))}; echo '    > Task :app:testDebugUnitTest'`,
      FREE,
      'passed',
    ],
    [
      'not one that a build beside ours ran',
      `echo '> Task :app:testDebugUnitTest NO-SOURCE'; ${reportsAs(FREE, passing('A'))}`,
      'testDebugUnitTest',
      'parse_error',
    ],
  ])('is %s', async (_name, script, task, executionStatus) => {
    const result = await runGradle({}, { root: project(script), env })
    expect(result).toMatchObject({ gradleTask: `:app:${task}`, executionStatus })
  })

  test('of a multiplatform module is its host test', async () => {
    const files = { 'app/build.gradle': 'plugins { alias(libs.plugins.android.kotlin.multiplatform.library) }' }
    const result = await runGradle({}, { root: project(runs('testAndroidHostTest', passing('A')), files), env })
    expect(result).toMatchObject({ gradleTask: ':app:testAndroidHostTest', success: true })
  })

  test('that only gathers others is no pass, and they are named', async () => {
    const root = project(`${runs(FREE, passing('A'))}; echo '> Task :app:test'`)
    const { success, message } = await runGradle({ task: 'test' }, { root, env })
    expect([success, message]).toEqual([false, expect.stringContaining(`did write reports: ${FREE}.`)])
  })

  test('is run whole when the failures on record were those of another', async () => {
    const script = `case "$*" in *--tests*) ${runs(FREE, passing('A'))};; *) ${runs(FREE, failing('B'))};; esac`
    const result = await runGradle({ rerunFailed: true }, { root: project(script, earlier(failing('A'))), env })
    expect(result).toMatchObject({ executionStatus: 'failed', selectedFilters: [] })
  })
})

test('an earlier report that cannot be read reruns the whole task', async () => {
  const root = project(writes(failing('A')), { [`${REPORTS}/TEST-a.xml`]: '<testsuite>' })
  const result = await runGradle({ rerunFailed: true }, { root, env })
  expect(result).toMatchObject({ executionStatus: 'failed', selectedFilters: [] })
})

test('a renamed test is rerun through its class', async () => {
  const none = 'echo "No tests found for given includes" >&2; exit 1'
  const root = project(`case "$*" in *A.x*) ${none};; esac; ${writes(passing('A', 'renamed'))}`, earlier(failing('A')))
  const result = await runGradle({ rerunFailed: true }, { root, env })
  expect(result).toMatchObject({ executionStatus: 'passed', selectedFilters: ['A'] })
})

test('a failure that could not be rerun is no pass', async () => {
  const root = project(writes(passing('A')), earlier(failing('A'), failing('Gone')))
  expect(await runGradle({ rerunFailed: true }, { root, env })).toMatchObject({
    executionStatus: 'failed',
    message: '1 test: 1 passed, 0 failed, 0 skipped. Not rerun, since no test matches: Gone.',
  })
})

test("the text shows failed tests, or else Gradle's output", async () => {
  const render = async (script: string) => renderGradleResult(await runGradle({}, { root: project(script), env }))
  expect(await render(`echo noise; ${writes(failing('A'), passing('B'))}; exit 1`)).toBe(
    'Failed tests:\n\n    A > x\n      no\n\n:app:testDebugUnitTest failed. 2 tests: 1 passed, 1 failed, 0 skipped.',
  )
  expect(await render('echo "# no Java"; exit 1')).toContain("The end of Gradle's output:\n\n    # no Java\n")
})
