import { z } from 'zod'
import { userEnvironment } from './environment.ts'
import { runProcess } from './process.ts'
import { ownPnpm } from './toolchain.ts'

/** .npmrc keys and values that say how to reach registries. They hold no login. */
export const registrySettingsSchema = z.record(z.string(), z.string())
export type RegistrySettings = z.infer<typeof registrySettingsSchema>

const REACHES_REGISTRY = /^(?:(?:@[^:]+:)?registry|(?:https?-)?proxy|no-?proxy|cafile|strict-ssl|fetch-[a-z-]+)$/

/** The user's registry, proxy and CA settings, as pnpm reads them in `cwd`. A sandbox's HOME would hide them. */
export async function readRegistrySettings(cwd: string): Promise<RegistrySettings> {
  const env = { ...userEnvironment(), pnpm_config_pm_on_fail: 'ignore' }
  const { stdout, exitCode } = await runProcess([ownPnpm().executable, 'config', 'list', '--json'], {
    cwd,
    env,
    timeoutMs: 30_000,
  })
  const configured = exitCode === 0 ? z.record(z.string(), z.unknown()).parse(JSON.parse(stdout)) : {}
  // pnpm ignores npm's variables, though many machines set the registry with them.
  const fromVariables = ['npm', 'pnpm'].flatMap((tool) =>
    Object.entries(process.env).flatMap(([name, value]) =>
      name.toLowerCase().startsWith(`${tool}_config_`)
        ? [[name.slice(`${tool}_config_`.length).toLowerCase(), value] as const]
        : [],
    ),
  )
  const settings: RegistrySettings = {}
  for (const [name, value] of [...Object.entries(configured), ...fromVariables]) {
    const key = name.startsWith('@') ? name : name.replaceAll(/(?<=[a-z])(?=[A-Z])|_/g, '-').toLowerCase()
    const scalar = z.union([z.string().min(1), z.number(), z.boolean()]).safeParse(value).data
    if (REACHES_REGISTRY.test(key) && scalar !== undefined) settings[key] = String(scalar)
  }
  return settings
}

export function npmrcOf(settings: RegistrySettings): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join('')
}

/** The settings that pnpm reads from its own variables and not from an .npmrc. */
export function pnpmVariablesOf(settings: RegistrySettings): Record<string, string> {
  const own = Object.entries(settings).filter(([key]) => key.startsWith('fetch-'))
  return Object.fromEntries(own.map(([key, value]) => [`pnpm_config_${key.replaceAll('-', '_')}`, value]))
}
