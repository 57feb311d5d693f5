import { existsSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname } from 'node:path'
import which from 'which'
import { allowlistedEnvironment, CERTIFICATES, hostVariables } from './environment.ts'
import { describeEnding, runProcess } from './process.ts'
import { NODE_PREFIX, ownPnpm } from './toolchain.ts'
import { cachePath } from './cache.ts'

export interface Mounts {
  writable: string[]
  /** What must stay readable even if it lies in a hidden folder. */
  readable: string[]
  /** Gives it a network of its own, with nothing on it. */
  offline?: boolean
}

/** The argv prefix that runs a program under bubblewrap. */
export function confinedArgv({ writable, readable, offline }: Mounts): string[] {
  const real = (paths: (string | undefined)[]): string[] => [
    ...new Set(paths.flatMap((path) => (path && existsSync(path) ? [realpathSync(path)] : []))),
  ]
  // /run holds the sockets of the user's agents and daemons.
  const hidden = real([
    homedir(),
    '/home',
    '/root',
    tmpdir(),
    '/tmp',
    '/var/tmp',
    '/run',
    '/mnt',
    '/media',
    cachePath(),
  ]).filter((folder) => folder !== '/')
  const outermost = hidden.filter((folder) => !hidden.some((other) => folder.startsWith(`${other}/`)))
  const node = [`${NODE_PREFIX}/bin`, `${NODE_PREFIX}/lib`, `${NODE_PREFIX}/include`]
  const tools = [
    ...node,
    dirname(ownPnpm().executable),
    '/etc/resolv.conf',
    ...Object.values(hostVariables(CERTIFICATES)),
  ]
  // Binding back a folder that holds a hidden one would show it again.
  const shown = real([...tools, ...readable]).filter(
    (path) => !hidden.some((folder) => `${folder}/`.startsWith(`${path}/`)),
  )
  return [
    which.sync('bwrap', { nothrow: true }) ?? 'bwrap',
    ...'--ro-bind / / --dev /dev --proc /proc --unshare-pid --unshare-ipc --cap-drop ALL'.split(' '),
    ...(offline ? ['--unshare-net'] : []),
    ...outermost.flatMap((folder) => ['--tmpfs', folder]),
    ...shown.flatMap((path) => ['--ro-bind', path, path]),
    ...writable.flatMap((path) => ['--bind', path, path]),
    '--',
  ]
}

/** Why programs cannot be confined on this machine, or nothing if they can. */
export async function whyNoConfinement(offline = false): Promise<string | undefined> {
  if (process.platform !== 'linux') return 'it needs Linux'
  if (!which.sync('bwrap', { nothrow: true })) return 'bubblewrap (bwrap) is not installed'
  const argv = [...confinedArgv({ writable: [], readable: [], offline }), process.execPath, '--version']
  const trial = await runProcess(argv, { cwd: '/', env: allowlistedEnvironment(), timeoutMs: 30_000 })
  return trial.exitCode === 0 ? undefined : `bwrap ${describeEnding(trial)}: ${trial.stderr.trim()}`
}
