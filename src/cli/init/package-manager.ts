import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ownPnpm } from '../../sandbox/toolchain.ts'
import type { Project } from './project-files.ts'

const LOCKFILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json'],
}
type Name = keyof typeof LOCKFILES
const NAMES = Object.keys(LOCKFILES) as Name[]

export interface PackageManager {
  name: Name
  /** The steps of a GitHub workflow that install the project's dependencies. */
  setUp: object[]
  /** What goes before the name of one of the project's programs. */
  exec: string
}

/** By the manifest, else the lockfile, else the one that started us. */
export function packageManagerOf(folder: string, { packageManager }: Project): PackageManager {
  const [starter, version] = (process.env.npm_config_user_agent ?? '').split(/[/ ]/)
  const locked = NAMES.find((it) => LOCKFILES[it].some((file) => existsSync(join(folder, file))))
  const name =
    NAMES.find((it) => packageManager?.startsWith(`${it}@`)) ?? locked ?? NAMES.find((it) => it === starter) ?? 'npm'
  const major = Number.parseInt((starter === 'pnpm' && version) || ownPnpm().version)
  const setUp = {
    // That action refuses a version if the manifest has one.
    pnpm: [
      { uses: 'pnpm/action-setup@v6', ...(!packageManager && { with: { version: major } }) },
      { run: 'pnpm install' },
    ],
    yarn: [{ run: 'corepack enable' }, { run: 'yarn install' }],
    bun: [{ uses: 'oven-sh/setup-bun@v2' }, { run: 'bun install' }],
    npm: [{ run: locked === 'npm' ? 'npm ci' : 'npm install' }],
  }[name]
  return { name, setUp, exec: { pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bun run', npm: 'npx --no --' }[name] }
}
