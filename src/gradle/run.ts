import { join, resolve } from 'node:path'
import { Redactor } from '../redact/redact.ts'
import { credentialsIn } from '../redact/credentials.ts'
import { type ProcessOptions, type ProcessResult, runProcess } from '../sandbox/process.ts'
import { parseOrExplain } from '../targets/explain-issues.ts'
import { findModule } from './modules.ts'
import { type GradleOptions, gradleOptionsSchema } from './options.ts'
import { readReports, type Reports, watchReports } from './reports.ts'
import { filterOf, selectFailures, unmatched, widen } from './rerun.ts'
import { type GradleResult, outputTail, type Status, statusOf } from './result.ts'
import { summarise } from './summary.ts'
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

/** One start of Gradle, or what stands in for it when there is nothing to run. */
interface Attempt {
  status: Status
  reports: Reports
  filters: string[]
  gradle?: ProcessResult
}

const REPORT_FILES = '**/TEST-*.xml'
/** Gradle's single-use daemon is still closing its caches when the wrapper exits. */
const DAEMON_EXIT_MS = 3000

/** Runs one module's unit tests. Bad options and a project that cannot be run throw a `UsageError`; the rest is a result. */
export async function runGradle(options: GradleOptions, context: GradleContext): Promise<GradleResult> {
  const {
    module: moduleName,
    variant,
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
  const taskName = `test${(variant || 'Debug').replace(/^./, (first) => first.toUpperCase())}UnitTest`
  const gradleTask = `${module.path}:${taskName}`
  const reportFolder = join(module.folder, 'build', 'test-results', taskName)
  const deadline = performance.now() + timeoutMs

  const attempt = async (filters: string[]): Promise<Attempt> => {
    onStart?.(gradleTask)
    const readNewReports = await watchReports(reportFolder, REPORT_FILES)
    const selection = filters.flatMap((filter) => ['--tests', filter])
    const gradle = await runProcess(
      [...argvPrefix, wrapper.path, gradleTask, ...selection, wrapper.rerunFlag, '--no-daemon', '--console=plain'],
      {
        ...processOptions,
        cwd: root,
        timeoutMs: Math.max(1, deadline - performance.now()),
        survivorGraceMs: DAEMON_EXIT_MS,
      },
    )
    const reports = await readNewReports()
    return { status: statusOf(gradle, summarise(reports, redactor), reportFolder), reports, filters, gradle }
  }

  const { status, reports, filters, gradle } = rerunFailed
    ? await rerunFailures(await readReports(reportFolder, REPORT_FILES), attempt)
    : await attempt(testFilter ? [testFilter] : [])
  return {
    success: status.executionStatus === 'passed' || status.executionStatus === 'no_previous_failures',
    executionStatus: status.executionStatus,
    message: redactor.line(status.message),
    projectRoot: redactor.text(root),
    gradleTask,
    selectedFilters: filters.map((filter) => redactor.text(filter)),
    summary: summarise(reports, redactor),
    rawOutputTail: gradle ? outputTail(gradle, redactor) : '',
  }
}

async function rerunFailures(earlier: Reports, attempt: (filters: string[]) => Promise<Attempt>): Promise<Attempt> {
  // A report that cannot be read may hold any failure.
  if (earlier.unreadable.length > 0) return attempt([])
  const failures = earlier.tests.filter(({ outcome }) => outcome === 'failed')
  if (failures.length === 0) {
    const reason = earlier.usable > 0 ? 'The last reports hold no failure' : 'There are no reports of an earlier run'
    return {
      status: { executionStatus: 'no_previous_failures', message: `${reason}, so no test was run.` },
      reports: { ...earlier, tests: [], usable: 0, stale: earlier.files },
      filters: [],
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
  return reports.usable > 0 || gradle?.stderr.includes('No tests found for given includes') === true
}
