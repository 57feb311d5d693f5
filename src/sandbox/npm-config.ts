// The user's npm and pnpm configuration, logins included. pnpm prints only a part of it, so its files are read too.
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { parse } from 'ini'
import { z } from 'zod'
import { readText } from '../support/files.ts'
import { userEnvironment } from './environment.ts'
import { runProcess } from './process.ts'
import { ownPnpm } from './toolchain.ts'

export const MAX_NPMRC_BYTES = 2 ** 20

/** One source of settings, by their keys in an .npmrc. */
export interface ConfigLayer {
  settings: Record<string, string>
  /** Where its relative paths count from. */
  folder: string
}

const VARIABLE = /\$\{(\w+)(?:\?|:?-([^}]*))?\}/g
const valueSchema = z.union([
  z.array(z.string()).transform((values) => values.join('\n')),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
])

/** What holds in `cwd`. Later layers win. */
export async function npmConfigLayers(cwd: string): Promise<ConfigLayer[]> {
  const variables = layerOf(['npm', 'pnpm'].flatMap(variablesOf), cwd)
  const userFile = resolve(cwd, variables.settings.userconfig ?? join(homedir(), '.npmrc'))
  const projectFile = resolve(cwd, '.npmrc')
  const files = [userNpmrc(userFile), ...(projectFile === userFile ? [] : [projectNpmrc(projectFile)])]
  return [...(await Promise.all([...files, printedByPnpm(cwd)])), variables]
}

/** Where `pnpm login` keeps its tokens. */
export async function pnpmLogins(cwd: string): Promise<ConfigLayer> {
  const globalFile = await pnpmConfig(['get', 'globalconfig'], cwd)
  return globalFile === undefined ? layerOf([], cwd) : userNpmrc(join(dirname(globalFile), 'auth.ini'))
}

async function userNpmrc(file: string): Promise<ConfigLayer> {
  const expand = (text: string): string =>
    text.replaceAll(VARIABLE, (_, name: string, fallback?: string) => process.env[name] || (fallback ?? ''))
  const { settings, folder } = await readNpmrc(file)
  return {
    folder,
    settings: Object.fromEntries(Object.entries(settings).map(([key, it]) => [expand(key), expand(it)])),
  }
}

/** A project may be a stranger's, so as in pnpm it cannot have the user's variables sent anywhere. */
async function projectNpmrc(file: string): Promise<ConfigLayer> {
  const { settings, folder } = await readNpmrc(file)
  return { folder, settings: Object.fromEntries(Object.entries(settings).filter((it) => !it.join().includes('${'))) }
}

async function readNpmrc(file: string): Promise<ConfigLayer> {
  const text = await readText(file, MAX_NPMRC_BYTES).catch(() => '')
  return layerOf(Object.entries(parse(text)), dirname(file))
}

async function printedByPnpm(cwd: string): Promise<ConfigLayer> {
  const printed = z
    .record(z.string(), z.unknown())
    .parse(JSON.parse((await pnpmConfig(['list', '--json'], cwd)) ?? '{}'))
  return layerOf(
    Object.entries(printed).filter(([, value]) => value !== '(protected)'),
    cwd,
  )
}

async function pnpmConfig(args: string[], cwd: string): Promise<string | undefined> {
  const env = { ...userEnvironment(), pnpm_config_pm_on_fail: 'ignore' }
  const result = await runProcess([ownPnpm().executable, 'config', ...args], { cwd, env, timeoutMs: 30_000 })
  return result.exitCode === 0 ? result.stdout.trim() : undefined
}

/** pnpm ignores npm's variables, though many machines set the registry with them. */
function variablesOf(tool: string): [string, unknown][] {
  const prefix = `${tool}_config_`
  return Object.entries(process.env).flatMap(([name, value]): [string, unknown][] => {
    const key = name.slice(prefix.length)
    return name.toLowerCase().startsWith(prefix) ? [[key.startsWith('//') ? key : key.toLowerCase(), value]] : []
  })
}

function layerOf(entries: [string, unknown][], folder: string): ConfigLayer {
  const settings = entries.flatMap(([name, given]) => {
    const value = valueSchema.safeParse(given).data
    const key = /^[@/_]/.test(name) ? name : name.replaceAll(/(?<=[a-z])(?=[A-Z])|_/g, '-').toLowerCase()
    return value ? [[key === 'no-proxy' ? 'noproxy' : key, value] as const] : []
  })
  return { folder, settings: Object.fromEntries(settings) }
}
