import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { OutputWindow } from './output-window.ts'
import { ProcessTree, type Survivor } from './process-tree.ts'
import { cmdLine, readWindowsExit, type Exit } from './windows.ts'

const IS_WINDOWS = process.platform === 'win32'

/** The longest that a timer can wait. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1

export interface ProcessOptions {
  cwd: string
  /** The child's whole environment; nothing is inherited. */
  env: Record<string, string | undefined>
  timeoutMs: number
  signal?: AbortSignal
  /** Written to stdin, which is otherwise closed. */
  input?: string | Buffer
  /** Sees every chunk, for callers that need more than the end of the output. */
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void
  /** How long a child gets between SIGTERM and SIGKILL. With 0, the default, and on Windows, it is killed at once. */
  killGraceMs?: number
  /** How long descendants may outlast the child before they are killed and reported. */
  survivorGraceMs?: number
  /** Processes whose HOME is in this folder count as descendants. Only one child at a time may claim a folder. */
  sandboxRoot?: string
  /** On Windows, the arguments are quoted already. */
  verbatim?: boolean
}

export interface ProcessResult extends Exit {
  timedOut: boolean
  cancelled: boolean
  durationMs: number
  /** The last 2 MiB or more of each stream, and of both in the order written. None of it is redacted. */
  stdout: string
  stderr: string
  output: string
  /** Whether the start of the output was dropped. */
  truncated: boolean
  survivors: Survivor[]
}

export interface RunningProcess {
  /** Absent if it could not be started. */
  pid?: number
  /** Settles once the child and its descendants are gone. It never rejects. */
  result: Promise<ProcessResult>
  /** Settles as soon as the child itself has exited. */
  exited: Promise<void>
  soFar(stream: 'stdout' | 'stderr'): string
  /** Notes the descendants now, so that one which hides from its group is still found later. */
  trackDescendants(): void
  kill(): void
}

/** Pipes stay open while an untraceable descendant holds them. */
const DRAIN_LIMIT_MS = 1000

/** The argv and the option that run a user's command line in the system's shell. */
export function inShell(command: string): { argv: string[]; verbatim?: boolean } {
  return IS_WINDOWS ? cmdLine(command) : { argv: ['sh', '-c', command] }
}

export async function runProcess(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  return startProcess(argv, options).result
}

/** The one way to start a program: no shell, its own process group, bounded output, and nothing left running. */
export function startProcess([file = '', ...args]: readonly string[], options: ProcessOptions): RunningProcess {
  const startedAt = performance.now()
  const child = execa(file, args, {
    cwd: options.cwd,
    env: options.env,
    extendEnv: false,
    ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
    buffer: false,
    encoding: 'buffer',
    reject: false,
    killDescendants: true,
    forceKillAfterDelay: options.killGraceMs || false,
    // The lifeline does this job, without a handler for our own signals.
    cleanup: IS_WINDOWS,
    windowsVerbatimArguments: options.verbatim,
  })
  const tree = child.pid === undefined ? undefined : new ProcessTree(child.pid, options.sandboxRoot)
  const windows = { stdout: new OutputWindow(), stderr: new OutputWindow(), both: new OutputWindow() }
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk: Buffer) => {
      windows[stream].push(chunk)
      windows.both.push(chunk)
      options.onOutput?.(chunk, stream)
    })
  }

  const ending = { timedOut: false, cancelled: false, killed: false }
  const kill = (): void => {
    ending.killed = true
    tree?.members()
    child.kill(options.killGraceMs ? 'SIGTERM' : 'SIGKILL')
  }
  const killAs = (reason: 'timedOut' | 'cancelled') => (): void => {
    ending[reason] = true
    kill()
  }
  const timer = setTimeout(killAs('timedOut'), options.timeoutMs)
  const cancel = killAs('cancelled')
  if (options.signal?.aborted) cancel()
  options.signal?.addEventListener('abort', cancel)

  // Not `close`: a descendant that inherited the pipes would hold that back.
  const exited = Promise.race([once(child.nodeChildProcess, 'exit'), child]).then(noop, noop)

  const settle = async (): Promise<ProcessResult> => {
    await exited
    const durationMs = performance.now() - startedAt
    clearTimeout(timer)
    options.signal?.removeEventListener('abort', cancel)
    const survivors = (await tree?.end(ending.killed ? 0 : options.survivorGraceMs)) ?? []
    await Promise.race([child, sleep(DRAIN_LIMIT_MS, undefined, { ref: false })])
    child.stdout.destroy()
    child.stderr.destroy()
    const outcome = await child
    const exit = {
      exitCode: tree ? (outcome.exitCode ?? null) : null,
      signal: outcome.signal ?? null,
      spawnError: tree ? undefined : (outcome.originalMessage ?? `cannot start ${file}`),
    }
    return {
      ...(IS_WINDOWS ? readWindowsExit(exit, { ...options, file, killed: ending.killed }) : exit),
      timedOut: ending.timedOut,
      cancelled: ending.cancelled,
      durationMs,
      stdout: windows.stdout.text(),
      stderr: windows.stderr.text(),
      output: windows.both.text(),
      truncated: windows.both.overflowed,
      survivors,
    }
  }
  return {
    pid: child.pid,
    result: settle(),
    exited,
    kill,
    soFar: (stream) => windows[stream].text(),
    trackDescendants: () => void tree?.members(),
  }
}

/** How a process ended, to follow its name in a message. */
export function describeEnding(result: ProcessResult): string {
  if (result.spawnError) return `could not start (${result.spawnError})`
  if (result.timedOut) return `timed out after ${Math.round(result.durationMs / 1000)} s`
  if (result.cancelled) return 'was cancelled'
  return result.signal ? `was killed by ${result.signal}` : `exited with code ${result.exitCode}`
}

function noop(): void {}
