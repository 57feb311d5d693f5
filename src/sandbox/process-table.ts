import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { sep } from 'node:path'

export interface LiveProcess {
  pid: number
  parent: number
  group: number
  name: string
  /** Clock ticks since boot. With the pid it identifies a process, as pids are reused. */
  startedAt: number
}

/** Every live process that started no earlier than `since`. A zombie is none. Empty where there is no /proc. */
export function liveProcesses(since = 0): LiveProcess[] {
  if (process.platform !== 'linux') return []
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => liveProcess(Number(pid)) ?? [])
    .filter(({ startedAt }) => startedAt >= since)
}

export function liveProcess(pid: number): LiveProcess | undefined {
  const [, name, rest] = /^\d+ \((.*)\) (.*)/s.exec(readProc(pid, 'stat')) ?? []
  const fields = rest?.split(' ')
  if (name === undefined || !fields || fields[0] === 'Z' || fields[0] === 'X') return undefined
  return { pid, name, parent: Number(fields[1]), group: Number(fields[2]), startedAt: Number(fields[19]) }
}

export function isAlive(pid: number): boolean {
  if (process.platform === 'linux') return liveProcess(pid) !== undefined
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'EPERM'
  }
}

/** `seeds` and all that descend from them. */
export function withDescendants(table: LiveProcess[], seeds: LiveProcess[]): LiveProcess[] {
  const children = Map.groupBy(table, ({ parent }) => parent)
  const found = new Set(seeds)
  for (const { pid } of found) for (const child of children.get(pid) ?? []) found.add(child)
  return [...found]
}

/** Whether the process was started with a variable that points into `folder`, as a sandbox's HOME does. */
export function environmentPointsInto({ pid }: LiveProcess, folder: string): boolean {
  const variables = readProc(pid, 'environ').split('\0')
  return ['HOME', 'DSH_HOME', 'TMPDIR'].some((name) => variables.some((it) => it.startsWith(`${name}=${folder}${sep}`)))
}

export function commandLineOf({ pid, name }: LiveProcess): string {
  return readProc(pid, 'cmdline').replaceAll('\0', ' ').trim() || name
}

export function listeningPortsOf({ pid }: LiveProcess): number[] {
  const LISTEN = '0A'
  const sockets = new Set(orElse(() => readdirSync(`/proc/${pid}/fd`), []).map((fd) => linkOf(pid, `fd/${fd}`)))
  return `${readProc(pid, 'net/tcp')}\n${readProc(pid, 'net/tcp6')}`
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTEN && sockets.has(`socket:[${fields[9]}]`))
    .map((fields) => Number.parseInt(fields[1]?.split(':')[1] ?? '', 16))
}

export function killQuietly(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  orElse(() => process.kill(pid, signal), false)
}

const readProc = (pid: number, file: string): string => orElse(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'), '')
const linkOf = (pid: number, file: string): string => orElse(() => readlinkSync(`/proc/${pid}/${file}`), '')

/** A process can end between any two calls. */
function orElse<T>(attempt: () => T, fallback: T): T {
  try {
    return attempt()
  } catch {
    return fallback
  }
}
