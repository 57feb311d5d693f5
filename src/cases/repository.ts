// Questions to the user's own repository. None of them changes it.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { userEnvironment } from '../sandbox/environment.ts'
import { runProcess } from '../sandbox/process.ts'
import { GitError, gitThrough } from './git.ts'

export interface Repository {
  /** Where the objects are, also for a linked worktree. */
  gitFolder: string
  /** The path from the root of the working tree to the folder that was asked about. */
  folder: string
  resolve(revision: string): Promise<string>
  /** The commit that was checked out at that time, by the reflog. */
  headAt(time: Date): Promise<string | undefined>
}

/** The repository that holds `path`. Throws a `GitError` if there is none. */
export async function locateRepository(path: string): Promise<Repository> {
  if (!existsSync(path)) throw new GitError(`${path}: no such folder`)
  const git = gitThrough((argv, options) => runProcess(argv, { ...options, cwd: path, env: userEnvironment() }))
  const [gitFolder = '', prefix = ''] = (await git(['rev-parse', '--git-common-dir', '--show-prefix'])).split('\n')
  return {
    gitFolder: resolve(path, gitFolder),
    folder: prefix.replace(/\/$/, '') || '.',
    async resolve(revision) {
      const id = await git(['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]).catch(() => '')
      if (!id) throw new GitError(`${path} has no commit ${revision}; a shallow clone needs its history fetched`)
      return id.trim()
    },
    async headAt(time) {
      const log = await git(['reflog', 'show', '--date=unix', '--format=%gd %H', 'HEAD']).catch(() => '')
      // Newest first. Within one second the order is unknown, and no agent commits that quickly.
      return log.matchAll(/\{(\d+)\} (\w+)/g).find(([, at]) => Number(at) < Math.floor(time.getTime() / 1000))?.[2]
    },
  }
}
