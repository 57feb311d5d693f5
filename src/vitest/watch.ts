import { statSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, isAbsolute, relative, resolve, sep } from 'node:path'
import glob from 'fast-glob'
import type { Vitest } from 'vitest/node'
import { messageOf } from '../support/errors.ts'
import { readJsonIfValid } from '../support/files.ts'
import { Redactor } from '../redact/redact.ts'
import { specsOf, type Job } from '../stages/job.ts'
import { packResultFile, packSchema } from '../stages/pack.ts'
import type { Suite } from './suite.ts'

const QUIET_MS = 150
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20

const isIn = (folder: string, path: string): boolean => (path + sep).startsWith(folder + sep)

function localPathsOf(job: Job): string[] {
  const { spec, settings } = job
  const local = specsOf(job).filter(
    ({ kind, location, integration }) =>
      (kind === 'path' || kind === 'tarball') && !/^https?:/.test(location) && !integration,
  )
  const { integration } = spec
  const { overlay, bench, cases } = settings
  const words = [
    integration?.type === 'patch' && integration.file,
    integration?.type === 'mcp' && integration.config.args,
    integration?.type === 'installer' && [...integration.install, ...integration.uninstall],
    overlay,
    bench && Object.values(bench),
    cases && glob.sync(cases.patterns, { cwd: cases.base, absolute: true }),
  ]
  const isFile = (word: unknown): word is string =>
    typeof word === 'string' && isAbsolute(word) && statSync(word, { throwIfNoEntry: false })?.isFile() === true
  return [...local.map(({ location }) => location), ...words.flat().filter(isFile)]
}

/** Rewrites the modules that a changed plugin or targets file touches, which makes vitest rerun just those. */
export function watchSuite(vitest: Vitest, suite: Suite, notify: (line: string) => void): void {
  const { watcher } = vitest.vite
  const changes = new Map<string, number>()
  const packs = new Map<string, { from: number; to: number }>()
  let timer: NodeJS.Timeout | undefined
  const watchAll = (): unknown =>
    watcher.add([...suite.plan.files, ...[...suite.drives.values()].flatMap(({ job }) => localPathsOf(job))])

  suite.beforeRunCloses = async (runRoot) => {
    for (const { job } of suite.drives.values()) {
      for (const folder of localPathsOf(job)) {
        const pack = await readJsonIfValid(packResultFile(runRoot, folder, job.settings.allowBuilds), packSchema)
        if (pack) packs.set(folder, pack)
      }
    }
  }

  /** What was written while its folder was being packed is the build's output, and must not start another run. */
  const isEdit = async (path: string, seenAt: number, folder: string): Promise<boolean> => {
    const isOurs =
      isIn(suite.store.folder, path) ||
      relative(folder, path)
        .split(sep)
        .some((part) => /^(?:node_modules|\.git|\.vitest)$/.test(part))
    if (!isIn(folder, path) || isOurs) return false
    const stats = await stat(path).catch(() => undefined)
    const { from = 0, to = 0 } = packs.get(folder) ?? {}
    // A deletion has no time of its own, and is seen a little late.
    const [at, slack] = stats ? [stats.ctimeMs, CLOCK_SLACK_MS] : [seenAt, 1000]
    return at < from - CLOCK_SLACK_MS ? !packs.has(folder) : at > to + slack
  }

  const apply = async (): Promise<void> => {
    await vitest.waitForTestRunEnd()
    const changed = [...changes]
    changes.clear()
    // A new package.json may be a new match of a glob, or a folder that was missing.
    if (changed.some(([path]) => suite.plan.files.includes(path) || basename(path) === 'package.json')) {
      await suite.replan()
      watchAll()
    }
    const touched = []
    for (const drive of suite.drives.values()) {
      const edits = localPathsOf(drive.job).flatMap((folder) =>
        changed.map(([path, at]) => !suite.plan.files.includes(path) && isEdit(path, at, folder)),
      )
      if ((await Promise.all(edits.filter((edit) => edit !== false))).includes(true)) touched.push(drive)
    }
    await suite.touch(touched)
  }

  let applying = Promise.resolve()
  watcher.on('all', (event, path) => {
    if (event === 'addDir' || event === 'unlinkDir' || suite.modules.has(path) || isIn(suite.store.folder, path)) return
    changes.set(resolve(path), Date.now())
    clearTimeout(timer)
    timer = setTimeout(() => {
      applying = applying.then(apply).catch((error: unknown) => notify(new Redactor().text(messageOf(error))))
    }, QUIET_MS).unref()
  })
  watchAll()
}
