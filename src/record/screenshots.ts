import type { DriveRecord } from './record.ts'
import { screenshotPath } from './store.ts'

/** A record's screenshots: those of the page in use, then the one of its start. A path that it names is not followed. */
export function screenshotsOf({ run, stages, screenshots = [] }: DriveRecord): { title: string; path: string }[] {
  const inUse = screenshots.map(({ title }, index) => ({ title, path: screenshotPath(run.runId, index + 1) }))
  const atStart = { title: 'The page as it starts', path: screenshotPath(run.runId) }
  return stages.client?.screenshot === undefined ? inUse : [...inUse, atStart]
}
