import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { lstat, readlink } from 'node:fs/promises'
import { join } from 'node:path'
import glob from 'fast-glob'
import pLimit from 'p-limit'
import { FILES_AT_ONCE } from '../support/files.ts'

/** Each file's fingerprint by its path. It is of the bytes on disk, as git's view of them depends on attributes. */
export type Snapshot = Map<string, string>

export async function snapshotOf(root: string, paths?: string[]): Promise<Snapshot> {
  const entry = async (path: string): Promise<[string, string]> => [path, await fingerprintOf(join(root, path))]
  return new Map(await pLimit(FILES_AT_ONCE).map(paths ?? (await filesIn(root)), entry))
}

/** The files that were made, removed or altered. New ones are not read, as they may be a whole build. */
export async function changedSince(before: Snapshot, root: string): Promise<string[]> {
  const paths = await filesIn(root)
  const after = await snapshotOf(
    root,
    paths.filter((path) => before.has(path)),
  )
  return [...new Set([...before.keys(), ...paths])].filter(
    (path) => !before.has(path) || before.get(path) !== after.get(path),
  )
}

/** git lists neither ignored files nor those of a nested repository. */
async function filesIn(root: string): Promise<string[]> {
  const options = { cwd: root, dot: true, onlyFiles: false, followSymbolicLinks: false }
  const entries = await glob('**', { ...options, objectMode: true, ignore: ['**/.git/**'] })
  return entries.flatMap(({ path, dirent }) => (dirent.isDirectory() ? [] : [path]))
}

async function fingerprintOf(file: string): Promise<string> {
  // A name that is not UTF-8 is listed under one that cannot be opened.
  const stats = await lstat(file).catch(() => undefined)
  if (stats?.isSymbolicLink()) return `link ${await readlink(file)}`
  if (!stats?.isFile()) return 'other'
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) hash.update(chunk)
  return `${stats.mode & 0o100 ? 'program' : 'file'} ${hash.digest('base64')}`
}
