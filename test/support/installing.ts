import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { commandLineOf, environmentPointsInto, liveProcesses } from '../../src/sandbox/process-table.ts'
import { ownPnpm } from '../../src/sandbox/toolchain.ts'
import { PROJECT_ROOT } from './cli.ts'

export const pnpm = ownPnpm().executable

// What the package manager and the test runner that started us have set would leak into a user's project.
const usersEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:VITEST|NODE_(?:ENV|PATH)$|npm_(?!config_registry)|pnpm_|GITHUB_)/i.test(name),
  ),
)

/** Runs a program in a project as its author would. */
export const inProject = (cwd: string, env = {}, options = {}) =>
  execa({ cwd, env: { ...usersEnv, NO_COLOR: '1', ...env }, extendEnv: false, all: true, ...options })

/** The tests run on the current build, which no script may rewrite under them. */
export async function packInto(folder: string, source = '.') {
  const tarball = join(folder, 'dsh-drive.tgz')
  await inProject(join(PROJECT_ROOT, source))(pnpm, ['pack', '--out', tarball, '--config.ignore-scripts=true'])
  return tarball
}

/** The temp roots in a temp folder, and the processes that have their home there. */
export const leftIn = (temp: string) => [
  ...readdirSync(temp).filter((name) => name.startsWith('dsh-test-drive-')),
  ...liveProcesses()
    .filter((it) => environmentPointsInto(it, temp))
    .map(commandLineOf),
]
