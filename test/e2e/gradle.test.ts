import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import which from 'which'
import { gradleResultSchema } from '../../src/gradle/result.ts'
import { liveProcess } from '../../src/sandbox/process-table.ts'
import { cli, PROJECT_ROOT } from '../support/cli.ts'
import { commitAll } from '../support/git.ts'
import { longTest } from '../support/long-run.ts'
import { available } from '../support/needs.ts'
import { NPM_DSH, readResults } from '../support/plugins.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const hasGradle = available(
  'Gradle and Java',
  which.sync(process.env.GRADLE_BIN ?? 'gradle', { nothrow: true }) &&
    (process.env.JAVA_HOME || which.sync('java', { nothrow: true })),
)

function copyOf(fixture: string) {
  const folder = scratch()
  cpSync(join(PROJECT_ROOT, 'test/fixtures/gradle', fixture), folder, { recursive: true })
  return folder
}

async function gradle(cwd: string, ...args: string[]) {
  const { stdout, exitCode } = await cli(['gradle', '--json', '--timeout-ms', '550000', ...args], { cwd })
  const result = gradleResultSchema.parse(JSON.parse(String(stdout)))
  const failures = result.summary.failuresList.map(({ testClass, testName }) => `${testClass}.${testName}`).sort()
  return { ...result, exitCode, failures }
}

test('a folder without a wrapper is bad usage', async () => {
  const { exitCode, stderr } = await cli(['gradle'], { cwd: scratch() })
  expect(exitCode).toBe(2)
  expect(stderr).toMatch(/^dsh-drive: .*gradlew: no such file\. Use the root of a Gradle project that has a wrapper\.$/)
})

describe.runIf(hasGradle)('real Gradle', () => {
  longTest('JUnit 4: every kind of failure is counted and rerun, and a compile error uses no old report', async () => {
    const project = copyOf('junit')
    const all = await gradle(project)
    expect(all, all.rawOutputTail).toMatchObject({
      exitCode: 1,
      executionStatus: 'failed',
      gradleTask: ':app:testDebugUnitTest',
      summary: { total: 14, passed: 7, failed: 5, skipped: 2 },
    })

    const rerun = await gradle(project, '--rerun-failed')
    expect(rerun.summary).toMatchObject({ total: 5, failed: 5 })
    expect(rerun.failures).toEqual(all.failures)

    writeTree(project, { 'app/src/main/java/sample/Calc.java': 'not Java' })
    const broken = await gradle(project, '--rerun-failed')
    expect(broken).toMatchObject({ exitCode: 1, executionStatus: 'failed', summary: { total: 0, staleReports: 4 } })
    expect(broken.message).toContain(':app:compileJava')
    expect(broken.rawOutputTail).toContain('Calc.java:1')
  })

  longTest('tests that Gradle holds as up to date and cached are run again', async () => {
    const project = copyOf('junit')
    const args = ['--module', 'feature:login', '--task', 'testAndroidHostTest', '--test-filter', 'LoginTest']
    for (let run = 0; run < 2; run++) {
      const result = await gradle(project, ...args)
      expect(result, result.rawOutputTail).toMatchObject({ exitCode: 0, success: true, summary: { passed: 1 } })
      expect(result.rawOutputTail).toMatch(/^> Task :feature:login:testAndroidHostTest$/m)
    }
  })

  longTest('with two flavors, both are named', async () => {
    expect(await gradle(copyOf('junit'), '--module', 'feature:login', '--rerun-failed')).toMatchObject({
      exitCode: 1,
      message: expect.stringMatching(/testFreeDebugUnitTest.*testPaidDebugUnitTest.*Name the variant or the task\.$/),
    })
  })

  test('JUnit 5 with one flavor: its task is found, and a failure with a display name is rerun through its class', async () => {
    const project = copyOf('junit')
    const all = await gradle(project, '--module', 'jupiter')
    expect(all.summary, all.rawOutputTail).toMatchObject({ total: 6, failed: 4 })
    expect(all.gradleTask).toBe(':jupiter:testFreeDebugUnitTest')

    const rerun = await gradle(project, '--module', 'jupiter', '--rerun-failed')
    expect(rerun.failures).toEqual(all.failures)
    expect(rerun.selectedFilters.toSorted()).toEqual([
      'sample.NamedTest',
      'sample.PlainTest$Inner.fails',
      'sample.PlainTest.fails',
      'sample.RowsTest',
    ])
    expect(rerun.message).toBe('5 tests: 1 passed, 4 failed, 0 skipped.')
  })

  longTest('an interrupt ends the daemon and the test JVM', async () => {
    const project = writeTree(copyOf('junit'), {
      'core/src/test/java/HangTest.java': `import java.nio.file.*;
        public class HangTest { @org.junit.Test public void hangs() throws Exception {
          ProcessHandle self = ProcessHandle.current();
          Files.move(Files.writeString(Path.of("new"), self.pid() + " " + self.parent().get().pid()), Path.of("pids"));
          Thread.sleep(600_000);
        } }`,
    })
    const running = cli(['gradle', '--module', 'core'], { cwd: project })
    await vi.waitUntil(() => existsSync(join(project, 'core/pids')), { timeout: 300_000 })
    const pids = readFileSync(join(project, 'core/pids'), 'utf8').split(' ').map(Number)
    expect(pids.filter(liveProcess)).toHaveLength(2)

    running.kill('SIGINT')
    const { exitCode, stdout } = await running
    expect(exitCode).toBe(130)
    expect(stdout).toContain(':core:testDebugUnitTest cancelled.')
    expect(pids.filter(liveProcess)).toEqual([])
  })

  longTest("a case's Gradle test sees what the agent wrote", async () => {
    const repository = copyOf('junit')
    commitAll(repository)
    const content = 'public class NewTest { @org.junit.Test public void fails() { org.junit.Assert.fail("not yet"); } }'
    const testCase = {
      repository,
      assertions: { gradle: { module: 'core', testFilter: 'NewTest' } },
      prompt: 'Add a test.',
      steps: [
        { calls: [{ name: 'write', arguments: { file_path: 'core/src/test/java/NewTest.java', content } }] },
        { text: 'Done.' },
      ],
    }
    const cwd = scratch({ 'case.yaml': JSON.stringify(testCase) })
    const { all } = await cli(['case', 'run', 'case.yaml', '--dsh', NPM_DSH, '--forward-env', 'GRADLE_BIN'], { cwd })
    expect(readResults(join(cwd, '.dsh-drive'), all).matrix.rows[0].cases, all).toMatchObject([
      {
        reason: 'test-failed',
        tests: { total: 1, failed: 1 },
        changedFiles: ['core/src/test/java/NewTest.java'],
        testOutputTail: expect.stringContaining('not yet'),
      },
    ])
  })

  longTest('Robolectric: two SDK levels fail, and only those two are rerun', async () => {
    const project = copyOf('robolectric')
    const failures = ['sample.LinkTest.wrongHost', 'sample.LinkTest.wrongHost[33]']
    const all = await gradle(project)
    expect(all, all.rawOutputTail).toMatchObject({ failures, summary: { total: 4, failed: 2 } })
    expect(await gradle(project, '--rerun-failed')).toMatchObject({ failures, summary: { total: 2, failed: 2 } })
  })
})
