import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'

export interface Pnpm {
  executable: string
  version: string
}

let found: Pnpm | undefined

/** The pnpm that we depend on. Its native build is used directly, so no install script and no PATH is needed. */
export function ownPnpm(): Pnpm {
  if (found) return found
  const { platform, arch } = process
  const isMusl = platform === 'linux' && existsSync('/etc/alpine-release')
  const name = `@pnpm/exe.${platform}-${arch}${isMusl ? '-musl' : ''}`
  try {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`)
    const { version } = z.object({ version: z.string() }).parse(JSON.parse(readFileSync(manifest, 'utf8')))
    found = { executable: join(dirname(manifest), platform === 'win32' ? 'pnpm.exe' : 'pnpm'), version }
    return found
  } catch (error) {
    throw new UsageError(`${name} is missing; install dsh-drive with its optional dependencies`, { cause: error })
  }
}

/** The folder that Node is installed in, with npm beside it. */
export const NODE_PREFIX: string =
  process.platform === 'win32' ? dirname(process.execPath) : dirname(dirname(process.execPath))

/** What a confined Node must be able to read of its own. */
export const nodeFolders = (executable: string): string[] =>
  ['bin', 'lib', 'include'].map((name) => join(dirname(dirname(executable)), name))

const NPM = join(NODE_PREFIX, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'npm', 'node_modules')

/** pnpm's native build ships no node-gyp, so build scripts get npm's. */
export const NODE_GYP = {
  script: join(NPM, 'node-gyp', 'bin', 'node-gyp.js'),
  shims: join(NPM, '@npmcli', 'run-script', 'lib', 'node-gyp-bin'),
}
