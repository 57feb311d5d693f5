// How the user's git reaches its hosts. A sandbox's HOME would hide that.
import { existsSync, realpathSync } from 'node:fs'
import { parse } from 'node:path'
import { z } from 'zod'
import { expandHome } from '../support/files.ts'
import { hostVariables, userEnvironment } from './environment.ts'
import { withoutLogin } from './logins.ts'
import { runProcess } from './process.ts'

/** In order, as a key can come more than once. */
export const gitSettingsSchema = z.array(
  z.object({ section: z.string(), url: z.string().optional(), name: z.string(), value: z.string() }),
)
export type GitSettings = z.infer<typeof gitSettingsSchema>

const HTTP_SETTING = /^(?:proxy|proxyauthmethod|(?:proxy)?sslcainfo|sslcapath|sslverify|sslbackend)$/
const CERTIFICATES = /sslca(?:info|path)$/
const NEEDS_NO_KEY = /^(?:https?|git):\/\//
const OVER_SSH = /^(?:ssh:\/\/|[\w.@-]+:(?!\/\/))/

/** Proxies, certificate authorities and `insteadOf`. Credential helpers, headers and logins in URLs stay behind. */
export async function readGitSettings(): Promise<GitSettings> {
  // The sandbox sees the system's file by itself. Outside any repository, no stranger's settings are read.
  const env = { ...userEnvironment(), ...hostVariables(/^GIT_CONFIG_/), GIT_CONFIG_NOSYSTEM: '1' }
  const options = { cwd: parse(process.execPath).root, env, timeoutMs: 30_000 }
  const { stdout } = await runProcess(['git', 'config', '--null', '--get-regexp', '^(http|url)\\.'], options)
  return stdout.split('\0').flatMap((entry): GitSettings => {
    const [, section = '', address, name = '', value = 'true'] =
      /^(\w+)\.(?:(.*)\.)?(\w+)(?:\n([^]*))?$/.exec(entry) ?? []
    const url = address && withoutLogin(address)
    if (section === 'url')
      return name === 'insteadof' && url !== withoutLogin(value)
        ? [{ section, url, name, value: withoutLogin(value) }]
        : []
    if (!HTTP_SETTING.test(name)) return []
    return [{ section, url, name, value: CERTIFICATES.test(name) ? realPathOf(value) : value }]
  })
}

/** A rewrite to ssh, or to a folder, would turn an address that works in a sandbox into one that does not. */
export function gitConfigOf(settings: GitSettings, { allowsSsh }: { allowsSsh: boolean }): string {
  return settings
    .filter(({ section, url = '' }) => section !== 'url' || NEEDS_NO_KEY.test(url) || (allowsSsh && OVER_SSH.test(url)))
    .map(({ section, url, name, value }) => {
      const heading = url === undefined ? section : `${section} ${JSON.stringify(url)}`
      return `[${heading}]\n\t${name} = ${JSON.stringify(value)}\n`
    })
    .join('')
}

export const gitCertificatesOf = (settings: GitSettings): string[] =>
  settings.flatMap(({ name, value }) => (CERTIFICATES.test(name) ? [value] : []))

/** Confinement shows a file only at its real path. */
function realPathOf(given: string): string {
  const path = expandHome(given)
  return existsSync(path) ? realpathSync(path) : path
}
