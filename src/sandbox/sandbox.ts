import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { writeFile } from '../support/files.ts'
import { confinedArgv } from './confine.ts'
import { allowlistedEnvironment, type Environment } from './environment.ts'
import { startProcess, type ProcessOptions, type ProcessResult, type RunningProcess } from './process.ts'
import { TempRoot } from './temp-root.ts'

export interface SandboxOptions {
  /** The temp root of the run, which sweeps up after a worker that died. */
  run?: string
  signal?: AbortSignal
  /** Added to the allowlisted environment of every child. */
  env?: Environment
  confine?: boolean
  /** Confines every child, and gives it no network. */
  offline?: boolean
  /** What confined children may also read, and write. */
  readable?: string[]
  writable?: string[]
}

export type SandboxProcessOptions = Partial<ProcessOptions> &
  Pick<ProcessOptions, 'timeoutMs'> & {
    /** Confines this child, whatever the sandbox's options, and gives it no network. */
    offline?: boolean
  }

/** One drive's own DSH_HOME, HOME, temp folder, workspace and pnpm store, and the children that run in them. */
export class Sandbox {
  readonly root: TempRoot
  readonly options: SandboxOptions
  readonly dshHome: string
  readonly home: string
  readonly workspace: string
  readonly #running = new Set<RunningProcess>()

  private constructor(root: TempRoot, options: SandboxOptions) {
    this.root = root
    this.options = options
    this.dshHome = this.path('dsh-home')
    this.home = this.path('home')
    this.workspace = this.path('workspace')
    for (const folder of [this.dshHome, this.home, this.workspace, this.path('tmp')]) mkdirSync(folder)
  }

  static async create(options: SandboxOptions = {}): Promise<Sandbox> {
    return new Sandbox(await TempRoot.create(options.run), options)
  }

  path(...parts: string[]): string {
    return join(this.root.path, ...parts)
  }

  /** Later layers win, so no setting can point a child back at the host's folders. */
  environment(extra: Environment = {}): Environment {
    const temp = this.path('tmp')
    return {
      ...allowlistedEnvironment(),
      pnpm_config_store_dir: this.path('store'),
      pnpm_config_cache_dir: this.path('cache'),
      pnpm_config_state_dir: this.path('cache'),
      npm_config_cache: this.path('cache', 'npm'),
      npm_config_devdir: this.path('cache', 'node-gyp'),
      ...this.options.env,
      ...extra,
      ...(process.platform === 'win32' && {
        APPDATA: this.home,
        LOCALAPPDATA: this.home,
        USERPROFILE: this.home,
        TEMP: temp,
        TMP: temp,
      }),
      DSH_HOME: this.dshHome,
      HOME: this.home,
      TMPDIR: temp,
    }
  }

  /** What goes before a child's argv: bubblewrap when confined, else nothing. */
  get argvPrefix(): string[] {
    return this.options.confine ? this.#bubblewrap(false) : []
  }

  #bubblewrap(offline: boolean): string[] {
    const { readable = [], writable = [] } = this.options
    return confinedArgv({ readable, writable: [this.root.path, ...writable], offline })
  }

  start(argv: readonly string[], { offline, ...options }: SandboxProcessOptions): RunningProcess {
    const isOffline = offline || this.options.offline
    const child = startProcess([...(isOffline ? this.#bubblewrap(true) : this.argvPrefix), ...argv], {
      cwd: this.workspace,
      signal: this.options.signal,
      sandboxRoot: this.root.path,
      ...options,
      env: this.environment(options.env),
    })
    this.#running.add(child)
    void child.result.then(() => this.#running.delete(child))
    return child
  }

  async run(argv: readonly string[], options: SandboxProcessOptions): Promise<ProcessResult> {
    return this.start(argv, options).result
  }

  /** Whether the path, with its links followed, is in the sandbox. A plugin can plant links that lead out. */
  holds(path: string): boolean {
    let nearest = path
    while (!lstatSync(nearest, { throwIfNoEntry: false })) nearest = dirname(nearest)
    return existsSync(nearest) && (realpathSync(nearest) + sep).startsWith(this.root.path + sep)
  }

  async write(path: string, content: string | Buffer): Promise<void> {
    if (!this.holds(path)) throw new Error(`${path} leads out of the sandbox`)
    await writeFile(path, content, { durable: false })
  }

  async endProcesses(): Promise<void> {
    for (const child of this.#running) child.kill()
    await Promise.all([...this.#running].map(({ result }) => result))
  }
}

/** Runs `work` in a sandbox that is removed however it ends. */
export async function withSandbox<T>(options: SandboxOptions, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = await Sandbox.create(options)
  try {
    return await work(sandbox)
  } finally {
    await sandbox.endProcesses()
    sandbox.root.remove()
  }
}
