import { existsSync, realpathSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname } from 'node:path'
import which from 'which'
import { allowlistedEnvironment, CERTIFICATES, hostVariables } from './environment.ts'
import { describeEnding, runProcess } from './process.ts'
import { nodeFolders, ownPnpm } from './toolchain.ts'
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
  const tools = [
    ...nodeFolders(process.execPath),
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

/** AppArmor lets it make a user namespace, and then gives it no rights in there. */
const STOPPED_BY_APPARMOR = /setting up uid map: Permission denied|loopback: Failed RTM_NEW\w+: Operation not permitted/
const LIFT_APPARMOR = 'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'

/** Why programs cannot be confined on this machine, or nothing if they can. */
export async function whyNoConfinement(offline = false): Promise<string | undefined> {
  if (process.platform !== 'linux') return 'it needs Linux'
  if (!which.sync('bwrap', { nothrow: true })) return 'bubblewrap (bwrap) is not installed'
  const argv = [...confinedArgv({ writable: [], readable: [], offline }), process.execPath, '--version']
  const trial = await runProcess(argv, { cwd: '/', env: allowlistedEnvironment(), timeoutMs: 30_000 })
  if (trial.exitCode === 0) return undefined
  const said = trial.stderr.trim()
  return STOPPED_BY_APPARMOR.test(said)
    ? `AppArmor keeps bubblewrap from working, as it does on Ubuntu 24.04 until \`${LIFT_APPARMOR}\` (${said})`
    : `bwrap ${describeEnding(trial)}: ${said}`
}
