import { existsSync } from 'node:fs'
import { join } from 'node:path'
import glob from 'fast-glob'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { Case } from './case.ts'
import { GitError, gitThrough, type Git } from './git.ts'
import { locateRepository } from './repository.ts'

/** The agent may commit, and the repository may belong to another user, as it does in a container. */
const GIT_CONFIG = `[user]
name = dsh-drive
email = dsh-drive@example.invalid
[safe]
directory = *
[init]
defaultBranch = main
`

export interface Changes {
  /** Relative to the checkout's root, and sorted. */
  files: string[]
  diff: string
}

/** A case's own clone, in its sandbox's workspace. It borrows the repository's objects and shares nothing else. */
export class Checkout {
  /** Where the session runs. */
  readonly folder: string
  readonly #sandbox: Sandbox
  readonly #git: Git
  #start = { commit: '', tips: [] as string[], files: new Set<string>() }

  private constructor(sandbox: Sandbox, folder: string) {
    this.#sandbox = sandbox
    this.folder = join(sandbox.workspace, folder)
    this.#git = gitThrough((argv, options) => sandbox.run(argv, options))
  }

  /** Throws a `GitError` if the repository, the commit or git is not there. */
  static async create({ repository, commit = 'HEAD', folder, files = {} }: Case, sandbox: Sandbox): Promise<Checkout> {
    await sandbox.write(join(sandbox.home, '.gitconfig'), GIT_CONFIG)
    const source = repository === undefined ? undefined : await locateRepository(repository)
    const checkout = new Checkout(sandbox, folder ?? source?.folder ?? '.')
    const git = checkout.#git
    if (source) {
      sandbox.options.readable?.push(source.gitFolder)
      const id = await source.resolve(commit)
      await git(['clone', '--quiet', '--shared', '--no-checkout', '--', source.gitFolder, '.'])
      // Or a push would reach the user's branches.
      await git(['remote', 'remove', 'origin'])
      await git(['checkout', '--quiet', '--detach', id])
    } else await git(['init', '--quiet'])

    for (const [path, content] of Object.entries(files)) await sandbox.write(join(sandbox.workspace, path), content)
    if (!source || Object.keys(files).length > 0) {
      await git(['add', '--all', '--force'])
      await git(['commit', '--quiet', '--allow-empty', '--message', "Add the case's files"])
    }
    if (!existsSync(checkout.folder)) throw new GitError(`the commit has no folder ${folder ?? source?.folder}`)
    checkout.#start = {
      commit: (await git(['rev-parse', 'HEAD'])).trim(),
      tips: (await git(['rev-list', '--no-walk', '--branches', 'HEAD'])).split('\n').filter(Boolean),
      files: new Set(await checkout.#filesOnDisk()),
    }
    return checkout
  }

  /** All that differs from the start, whether it is committed, ignored or neither. */
  async changes(): Promise<Changes> {
    const { commit, tips, files: before } = this.#start
    // An index of our own, as the agent may have told the checkout's to overlook a file.
    const env = { GIT_INDEX_FILE: this.#sandbox.path('evidence-index') }
    await this.#git(['read-tree', commit], env)
    await this.#git(['add', '--update'], env).catch((error: unknown) => {
      // git refuses this where nothing is tracked.
      if (before.size > 0) throw error
    })
    const created = (await this.#filesOnDisk()).filter((path) => !before.has(path))
    const names = ['--name-only', '--no-renames', '-z']
    const tracked = await this.#git(['diff', '--cached', ...names, commit], env)
    const committed = await this.#git([
      'log',
      '--format=',
      ...names,
      'HEAD',
      '--branches',
      '--reflog',
      '--not',
      ...tips,
    ])
    const files = [...new Set([...created, ...tracked.split('\0'), ...committed.split('\0')])].filter(Boolean).sort()

    // The diff only illustrates. A nested repository, or a huge one, must not cost the verdict.
    await this.#git(['add', '--all', '--ignore-errors'], env).catch(() => {})
    const diff = await this.#git(['diff', '--cached', '--no-ext-diff', '--no-textconv', commit], env).catch(String)
    return { files, diff }
  }

  /** git lists neither ignored files nor those of a nested repository. */
  async #filesOnDisk(): Promise<string[]> {
    const options = { cwd: this.#sandbox.workspace, dot: true, onlyFiles: false, followSymbolicLinks: false }
    const entries = await glob('**', { ...options, objectMode: true, ignore: ['**/.git/**'] })
    return entries.flatMap(({ path, dirent }) => (dirent.isDirectory() ? [] : [path]))
  }
}
