import glob from 'fast-glob'
import { messageOf } from '../support/errors.ts'
import { readJunitXml, type TestCase } from './junit-xml.ts'

export interface Reports {
  tests: TestCase[]
  /** How many files match, how many of them hold tests that count, and how many come from an earlier run. */
  files: number
  usable: number
  stale: number
  /** A line for each file that could not be read. */
  unreadable: string[]
}

/** Some writers round a suite's timestamp down to the second. */
const TIMESTAMP_PRECISION_MS = 1000

/**
 * Call this before a test command, and what it returns afterwards, to read only the reports that the command wrote.
 * Files are compared with their earlier selves, not with the clock, so a quick retry cannot pick up the last run's.
 */
export async function watchReports(
  folder: string,
  pattern: string | string[],
): Promise<(narrower?: string) => Promise<Reports>> {
  const startedAt = Date.now()
  const before = await listReports(folder, pattern)
  return async (narrower) => {
    const after = await listReports(folder, narrower ?? pattern)
    const written = [...after.keys()].filter((path) => after.get(path) !== before.get(path))
    return read(written, after.size, startedAt - TIMESTAMP_PRECISION_MS)
  }
}

/** The reports that are there now, of any age. */
export async function readReports(folder: string, pattern: string | string[]): Promise<Reports> {
  const paths = [...(await listReports(folder, pattern)).keys()]
  return read(paths, paths.length, -Infinity)
}

/** Each matching file in order, with a stamp that changes when it is written. */
async function listReports(cwd: string, pattern: string | string[]): Promise<Map<string, string>> {
  const entries = await glob(pattern, { cwd, absolute: true, dot: true, stats: true, followSymbolicLinks: false })
  entries.sort((a, b) => (a.path < b.path ? -1 : 1))
  return new Map(entries.map(({ path, stats }) => [path, `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`]))
}

async function read(paths: string[], files: number, ranSince: number): Promise<Reports> {
  const usable: TestCase[][] = []
  const unreadable: string[] = []
  let stale = files - paths.length
  for (const path of paths) {
    try {
      const { tests, ranAt = Infinity } = await readJunitXml(path)
      // A build cache restores an old report as a new file.
      if (ranAt < ranSince) stale++
      else if (tests.length > 0) usable.push(tests)
    } catch (error) {
      unreadable.push(messageOf(error))
    }
  }
  return { tests: usable.flat(), files, usable: usable.length, stale, unreadable }
}
