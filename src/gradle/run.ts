import { resolve } from 'node:path'
import { Redactor } from '../redact/redact.ts'
import { credentialsIn } from '../redact/credentials.ts'
import { type ProcessOptions, type ProcessResult, runProcess } from '../sandbox/process.ts'
import { parseOrExplain } from '../targets/explain-issues.ts'
import { findModule } from './modules.ts'
import { type GradleOptions, gradleOptionsSchema } from './options.ts'
import type { Reports } from './reports.ts'
import { filterOf, selectFailures, unmatched, widen } from './rerun.ts'
import { type GradleResult, outputTail, type Status, statusOf } from './result.ts'
import { summarise } from './summary.ts'
import { lastRunOf, taskToAsk, watchTask } from './tasks.ts'
import { findWrapper } from './wrapper.ts'

export interface GradleContext extends Pick<ProcessOptions, 'env' | 'signal' | 'sandboxRoot'> {
  /** The folder that holds the wrapper. */
  root: string
  /** A command that confines the build, such as `bwrap … --`. The wrapper and its arguments follow it. */
  argvPrefix?: readonly string[]
  /** By default, one that hides the values of the credentials in `env`. */
  redactor?: Redactor
  /** Hears the task's name each time that Gradle starts, since a build can be silent for minutes. */
  onStart?: (gradleTask: string) => void
}

/** One start of Gradle. */
interface Attempt {
  /** The name of the task that Gradle ran. */
  task: string
  status: Status
  reports: Reports
  filters: string[]
  gradle: ProcessResult
}

/** Gradle's single-use daemon is still closing its caches when the wrapper exits. */
const DAEMON_EXIT_MS = 3000

/** Runs one module's unit tests. Bad options and a project that cannot be run throw a `UsageError`; the rest is a result. */
export async function runGradle(options: GradleOptions, context: GradleContext): Promise<GradleResult> {
  const {
    module: moduleName,
    variant,
    task,
    testFilter,
    rerunFailed,
    timeoutMs,
  } = parseOrExplain(gradleOptionsSchema, options)
  const {
    root: givenRoot,
    argvPrefix = [],
    redactor = new Redactor(credentialsIn(context.env)),
    onStart,
    ...processOptions
  } = context
  const root = resolve(givenRoot)
  const wrapper = await findWrapper(root)
  const module = await findModule(root, moduleName)
  const asked = await taskToAsk(module, { task, variant })
  const deadline = performance.now() + timeoutMs

  const attempt = async (filters: string[]): Promise<Attempt> => {
    const askedPath = `${module.path}:${asked}`
    onStart?.(askedPath)
    const readTask = await watchTask(module, asked)
    const selection = filters.flatMap((filter) => ['--tests', filter])
    const gradle = await runProcess(
      [...argvPrefix, wrapper.path, askedPath, ...selection, wrapper.rerunFlag, '--no-daemon', '--console=plain'],
      {
        ...processOptions,
        cwd: root,
        timeoutMs: Math.max(1, deadline - performance.now()),
        survivorGraceMs: DAEMON_EXIT_MS,
      },
    )
    const { name, reports, whereSought } = await readTask(gradle.stdout)
    const status = statusOf(gradle, summarise(reports, redactor), whereSought)
    return { task: name, status, reports, filters, gradle }
  }

  const rerun = async (): Promise<Attempt> => {
    const last = await lastRunOf(module, asked)
    const run = await rerunFailures(last.reports, attempt)
    // The failures were another task's, as after a flavor was added, and say nothing of this one.
    return run.task !== last.name && run.filters.length > 0 && reachedTests(run) ? attempt([]) : run
  }

  const run = await (rerunFailed ? rerun() : attempt(testFilter ? [testFilter] : []))
  const { executionStatus, message } = run.status
  return {
    success: executionStatus === 'passed' || executionStatus === 'no_previous_failures',
    executionStatus,
    message: redactor.line(message),
    projectRoot: redactor.text(root),
    gradleTask: redactor.line(`${module.path}:${run.task}`),
    selectedFilters: run.filters.map((filter) => redactor.text(filter)),
    summary: summarise(run.reports, redactor),
    rawOutputTail: outputTail(run.gradle, redactor),
  }
}

async function rerunFailures(earlier: Reports, attempt: (filters: string[]) => Promise<Attempt>): Promise<Attempt> {
  // A report that cannot be read may hold any failure.
  if (earlier.unreadable.length > 0) return attempt([])
  const failures = earlier.tests.filter(({ outcome }) => outcome === 'failed')
  if (failures.length === 0) {
    // Old reports prove nothing: the code may not even have compiled since.
    const all = await attempt([])
    const reason = earlier.usable > 0 ? 'The last reports hold no failure' : 'There are no reports of an earlier run'
    const executionStatus =
      all.status.executionStatus === 'passed' ? 'no_previous_failures' : all.status.executionStatus
    return {
      ...all,
      status: { executionStatus, message: `${reason}, so the whole task was run. ${all.status.message}` },
    }
  }

  let selections = selectFailures(failures)
  let run = await attempt(selections.map(filterOf))
  // Gradle cannot select a test by its display name, or by the name that it had before an edit. Its class will do.
  const lostMethods = unmatched(selections, run.reports.tests).filter(({ method }) => method !== undefined)
  if (lostMethods.length > 0 && reachedTests(run)) {
    selections = widen(selections, lostMethods)
    run = await attempt(selections.map(filterOf))
  }

  const lost = unmatched(selections, run.reports.tests).map(filterOf)
  if (lost.length === 0 || !reachedTests(run)) return run
  const message = `${run.status.message} Not rerun, since no test matches: ${lost.join(', ')}.`
  return { ...run, status: { executionStatus: 'failed', message } }
}

/** Whether Gradle got as far as selecting tests, and ended by itself. */
function reachedTests({ status, reports, gradle }: Attempt): boolean {
  if (status.executionStatus !== 'passed' && status.executionStatus !== 'failed') return false
  return reports.usable > 0 || gradle.stderr.includes('No tests found for given includes')
}
