// Gradle takes a name that no task has as an abbreviation: with one flavor, `testDebugUnitTest` runs
// `testFreeDebugUnitTest`. So the task that is asked for need not be the one that runs and writes reports.
import { join } from 'node:path'
import glob from 'fast-glob'
import { type GradleModule, isMultiplatform } from './modules.ts'
import type { GradleOptions } from './options.ts'
import { readReports, type Reports, watchReports } from './reports.ts'

export interface TaskRun {
  name: string
  reports: Reports
}

const REPORT_FILES = '**/TEST-*.xml'
const REPORTS_OF_ANY_TASK = `*/${REPORT_FILES}`

/** Each task has a folder in here. */
const resultsOf = ({ folder }: GradleModule): string => join(folder, 'build', 'test-results')
const reportsOf = (task: string): string => `${glob.escapePath(task)}/${REPORT_FILES}`

export async function taskToAsk(module: GradleModule, { task, variant }: GradleOptions): Promise<string> {
  if (task) return task
  if (variant) return `test${variant.replace(/^./, (first) => first.toUpperCase())}UnitTest`
  return (await isMultiplatform(module)) ? 'testAndroidHostTest' : 'testDebugUnitTest'
}

/** Call this before Gradle starts, and what it returns with Gradle's output. */
export async function watchTask(
  module: GradleModule,
  asked: string,
): Promise<(stdout: string) => Promise<TaskRun & { whereSought: string }>> {
  const readNewReports = await watchReports(resultsOf(module), REPORTS_OF_ANY_TASK)
  return async (stdout) => {
    const written = new Map<string, Reports>()
    for (const task of await tasksWithReports(module)) {
      const reports = await readNewReports(reportsOf(task))
      if (reports.files > reports.stale) written.set(task, reports)
    }
    // A build that is set to be quiet announces no task, but its reports still name it.
    const name = taskMeant(asked, announced(stdout, module)) ?? taskMeant(asked, [...written.keys()]) ?? asked
    const others = [...written.keys()].filter((task) => task !== name)
    const advice = others.length > 0 ? ` Name a task that did write reports: ${others.join(', ')}.` : ''
    return {
      name,
      reports: written.get(name) ?? (await readNewReports(reportsOf(name))),
      whereSought: `Looked in ${join(resultsOf(module), name)}.${advice}`,
    }
  }
}

/** A guess from the reports that are there, since only a start of Gradle can tell. */
export async function lastRunOf(module: GradleModule, asked: string): Promise<TaskRun> {
  const name = taskMeant(asked, await tasksWithReports(module)) ?? asked
  return { name, reports: await readReports(resultsOf(module), reportsOf(name)) }
}

/** The module's tasks that a plain console announced, in order. What tests print is indented. */
function announced(stdout: string, { path }: GradleModule): string[] {
  return [...stdout.matchAll(/^> Task (\S*):(\S+)/gm)].flatMap(([, project, name]) => (project === path && name) || [])
}

async function tasksWithReports(module: GradleModule): Promise<string[]> {
  const reports = await glob(REPORTS_OF_ANY_TASK, { cwd: resultsOf(module), followSymbolicLinks: false })
  return [...new Set(reports.map((path) => path.slice(0, path.indexOf('/'))))].sort()
}

/** Which of these tasks Gradle took `asked` for. The last one wins, since a task runs after those that it needs. */
function taskMeant(asked: string, tasks: string[]): string | undefined {
  return tasks.includes(asked) ? asked : tasks.findLast((task) => abbreviates(asked, task))
}

/** The task starts with the first word, and holds the others in order. */
function abbreviates(asked: string, task: string): boolean {
  const name = task.toLowerCase()
  let end = 0
  return asked.split(/(?=[A-Z])/).every((word, index) => {
    const at = name.indexOf(word.toLowerCase(), end)
    end = at + word.length
    return index === 0 ? at === 0 : at >= 0
  })
}
