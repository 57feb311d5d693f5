import { renderFailures, renderGradleResult } from '../gradle/render.ts'
import { watchReports } from '../gradle/reports.ts'
import { runGradle } from '../gradle/run.ts'
import { judgeReports, summarise, type TestSummary } from '../gradle/summary.ts'
import { UsageError } from '../support/errors.ts'
import type { Redactor } from '../redact/redact.ts'
import { hostVariables } from '../sandbox/environment.ts'
import { describeEnding, inShell } from '../sandbox/process.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { Miss } from './assertions.ts'
import type { Assertions, Case } from './case.ts'
import { outsideCauseOf } from './outside-cause.ts'

export interface TestRun {
  miss?: Miss
  exitCode: number | null
  output: string
  summary?: TestSummary
}

interface Place {
  cwd: string
  sandbox: Sandbox
  redactor: Redactor
  /** The files that the agent changed. */
  changed: string[]
}

/** Where a build finds its toolchain. */
const TOOLCHAIN = /^(?:JAVA_HOME|ANDROID_HOME|ANDROID_SDK_ROOT|GRADLE_USER_HOME)$/

/** Runs the case's test in its checkout, if it has one. */
export async function runCaseTest(testCase: Case, place: Place): Promise<TestRun | undefined> {
  const { gradle } = testCase.assertions
  const run = await (gradle ? runGradleTest(gradle, place) : runCommandTest(testCase, place))
  // A report of a failed test is proof that the tests could run.
  if (!run?.miss || run.summary?.failed) return run
  const { cwd, sandbox, changed } = place
  const cause = outsideCauseOf({
    text: `exited with code ${run.exitCode}\n${run.output}`,
    cwd,
    root: sandbox.workspace,
    changed,
  })
  if (cause === undefined) return run
  return { ...run, miss: { reason: 'service-unavailable', summary: `${cause}; ${run.miss.summary}` } }
}

async function runCommandTest(
  { assertions: { testCommand, junit }, timeoutMs }: Case,
  { cwd, sandbox, redactor }: Place,
): Promise<TestRun | undefined> {
  if (testCommand === undefined) return undefined
  const readReports = junit === undefined ? undefined : await watchReports(cwd, junit)
  const { argv, verbatim } = inShell(testCommand)
  const result = await sandbox.run(argv, { cwd, timeoutMs, verbatim, env: hostVariables(TOOLCHAIN) })
  const summary = readReports && summarise(await readReports(), redactor)
  const reports = summary && judgeReports(summary)
  const passed = result.exitCode === 0 && (reports?.outcome ?? 'passed') === 'passed'
  const why = [`\`${testCommand}\` ${describeEnding(result)}`, reports?.message].filter(Boolean).join('. ')
  return {
    miss: passed ? undefined : { reason: 'test-failed', summary: why },
    exitCode: result.exitCode,
    output: [result.output, ...(summary ? renderFailures(summary) : [])].join('\n'),
    summary,
  }
}

async function runGradleTest(
  options: NonNullable<Assertions['gradle']>,
  { cwd, sandbox, redactor }: Place,
): Promise<TestRun> {
  try {
    const result = await runGradle(options, {
      root: cwd,
      env: sandbox.environment(hostVariables(TOOLCHAIN)),
      signal: sandbox.options.signal,
      sandboxRoot: sandbox.root.path,
      argvPrefix: sandbox.argvPrefix,
      redactor,
    })
    const reason = result.executionStatus === 'execution_error' ? 'service-unavailable' : 'test-failed'
    return {
      miss: result.success ? undefined : { reason, summary: `${result.gradleTask}: ${result.message}` },
      exitCode: result.success ? 0 : 1,
      output: renderGradleResult(result),
      summary: result.summary,
    }
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return { miss: { reason: 'test-failed', summary: error.message }, exitCode: null, output: '' }
  }
}
