import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { Case } from './case.ts'
import { GitError, gitThrough, type Git } from './git.ts'
import { locateRepository } from './repository.ts'
import { changedSince, snapshotOf, type Snapshot } from './snapshot.ts'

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
  #start = { tree: '', tips: [] as string[], files: new Map() as Snapshot }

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
      tree: await checkout.#treeOnDisk('HEAD'),
      tips: (await git(['rev-list', '--no-walk', '--branches', 'HEAD'])).split('\n').filter(Boolean),
      files: await snapshotOf(sandbox.workspace),
    }
    return checkout
  }

  /** The files that were there before the session. */
  get startFiles(): string[] {
    return [...this.#start.files.keys()]
  }

  /** All that differs from the start, whether it is committed, ignored or neither. */
  async changes(): Promise<Changes> {
    const { tree, tips, files: before } = this.#start
    const names = ['--format=', '--name-only', '--no-renames', '-z']
    const committed = await this.#git(['log', ...names, 'HEAD', '--branches', '--reflog', '--not', ...tips])
    const onDisk = await changedSince(before, this.#sandbox.workspace)
    const files = [...new Set([...onDisk, ...committed.split('\0')])].filter(Boolean).sort()
    // The diff only illustrates. A huge one must not cost the verdict.
    const diff = await this.#treeOnDisk(tree)
      .then((now) => this.#git(['diff', '--no-ext-diff', '--no-textconv', tree, now]))
      .catch(String)
    return { files, diff }
  }

  /** What git would commit now. Even in a fresh checkout, attributes can make that differ from `base`. */
  async #treeOnDisk(base: string): Promise<string> {
    // An index of our own, as the agent may have told the checkout's to overlook a file.
    const env = { GIT_INDEX_FILE: this.#sandbox.path('evidence-index') }
    await this.#git(['read-tree', base], env)
    // git refuses a nested repository that has no commit.
    await this.#git(['add', '--all', '--ignore-errors'], env).catch(() => {})
    return (await this.#git(['write-tree'], env)).trim()
  }
}
