import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { dirname, extname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import glob from 'fast-glob'
import pLimit from 'p-limit'
import { z } from 'zod'
import { gitThrough } from '../cases/git.ts'
import { runProcess } from '../sandbox/process.ts'
import { FILES_AT_ONCE, readJsonIfValid } from '../support/files.ts'

export const NEVER_SOURCE = ['node_modules', '.git', '.vitest']

/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20
/** A deletion has no time of its own, and is seen a little late. */
const DELETION_SLACK_MS = 1000
/** A file that changes in this many builds in a row is written by the build, such as one with a time stamp. */
export const BUILDS_TO_BE_SURE = 3

const BUILD_SCRIPTS = ['prepack', 'prepare', 'postpack']
const scriptsSchema = z.object({ scripts: z.record(z.string(), z.unknown()) })

export interface Span {
  from: number
  to: number
}

/**
 * Tells saves from build output in one plugin folder, where the build runs in place. What changes outside a build is
 * a save. What changes during one is a save too, unless it is known to be output: git ignores it, a build wrote it
 * again unchanged, it changes in every build, or it is new and has no source of its kind beside it. In doubt the price
 * is one more run, not a stale result.
 */
export class BuildWatch {
  readonly #folder: string
  readonly #ignored: (path: string) => boolean
  readonly #builds: Span[] = []
  readonly #saved = new Set<string>()
  readonly #outputs = new Set<string>()
  #changesInARow = new Map<string, number>()
  /** The digest of each file as the run began. Absent for a folder with no build. */
  #before: Map<string, string | undefined> | undefined

  constructor(folder: string, ignored: (path: string) => boolean) {
    this.#folder = folder
    this.#ignored = ignored
  }

  async beforeRun(): Promise<void> {
    this.#before = undefined
    if (!(await hasBuild(this.#folder))) return
    const entry = async (path: string): Promise<[string, string | undefined]> => [path, await digestOfFile(path)]
    this.#before = new Map(await pLimit(FILES_AT_ONCE).map(await this.#files(), entry))
  }

  /** What may have been saved during these builds of the run: files, and patterns for new ones. */
  async afterRun(builds: Span[]): Promise<string[]> {
    const before = this.#before
    if (!before || builds.length === 0) return []
    this.#builds.push(...builds)
    const changesInARow = new Map<string, number>()
    const suspect = (name: string): unknown => changesInARow.set(name, (this.#changesInARow.get(name) ?? 0) + 1)
    const kindsOfSource = new Set<string>()
    // The files from before come first, so that each new one can be held against them.
    for (const path of new Set([...before.keys(), ...(await this.#files())])) {
      if (this.#outputs.has(path)) continue
      const at = await changedAt(path)
      const kind = join(dirname(path), `*${extname(path)}`)
      if (at !== undefined && !isDuring(builds, at, CLOCK_SLACK_MS)) kindsOfSource.add(kind)
      else if (!before.has(path)) {
        if (kindsOfSource.has(kind) && !this.#outputs.has(kind)) suspect(kind)
        else this.#outputs.add(path)
      } else if (before.get(path) !== (await digestOfFile(path))) suspect(path)
      else if (!this.#saved.has(path)) this.#outputs.add(path)
    }
    for (const [path, count] of changesInARow) if (count >= BUILDS_TO_BE_SURE) this.#outputs.add(path)
    this.#changesInARow = changesInARow
    return [...changesInARow.keys()].filter((path) => !this.#outputs.has(path))
  }

  /** Whether a change that the watcher saw came outside any build. `afterRun` answers for the others. */
  async isSave(path: string, seenAt: number): Promise<boolean> {
    const at = await changedAt(path)
    if (isDuring(this.#builds, at ?? seenAt, at === undefined ? DELETION_SLACK_MS : CLOCK_SLACK_MS)) return false
    this.#saved.add(path)
    this.#outputs.delete(path)
    this.#changesInARow.delete(path)
    return true
  }

  /** While a run goes on: whether the file was changed after these, its builds so far, and so for sure by the user. */
  async cameAfter(builds: Span[], path: string): Promise<boolean> {
    const at = await changedAt(path)
    return at !== undefined && builds.length > 0 && builds.every(({ to }) => at > to + CLOCK_SLACK_MS)
  }

  /** The files that are not known to be build output. */
  async sources(): Promise<string[]> {
    return (await this.#files()).filter((path) => !this.#outputs.has(path))
  }

  async #files(): Promise<string[]> {
    const cwd = this.#folder
    const git = gitThrough((argv, options) => runProcess(argv, { ...options, cwd, env: process.env }))
    const listing = await git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']).catch(() => '')
    const inGit = listing.split('\0').filter(Boolean)
    const ignore = NEVER_SOURCE.map((name) => `**/${name}/**`)
    // The folder may be in no repository, or in one that ignores all of it.
    const files = inGit.includes('package.json')
      ? inGit
      : await glob('**', { cwd, ignore, dot: true, followSymbolicLinks: false, suppressErrors: true })
    return files.map((file) => join(cwd, file)).filter((path) => !this.#ignored(path))
  }
}

export async function hasBuild(folder: string): Promise<boolean> {
  const manifest = await readJsonIfValid(join(folder, 'package.json'), scriptsSchema)
  return BUILD_SCRIPTS.some((name) => manifest?.scripts[name] !== undefined)
}

const isDuring = (builds: Span[], at: number, slack: number): boolean =>
  builds.some(({ from, to }) => at >= from - CLOCK_SLACK_MS && at <= to + slack)

const changedAt = async (path: string): Promise<number | undefined> =>
  (await stat(path).catch(() => undefined))?.ctimeMs

async function digestOfFile(path: string): Promise<string | undefined> {
  const hash = createHash('sha256')
  return pipeline(createReadStream(path), hash).then(
    () => hash.digest('hex'),
    () => undefined,
  )
}
