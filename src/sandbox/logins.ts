// The user's registry logins. Only the install of a harness gets them: a plugin's install scripts are its code.
import { unescape } from 'node:querystring'
import { npmConfigLayers, pnpmLogins, type ConfigLayer } from './npm-config.ts'

export const REGISTRY_KEY = /^(?:@[^:]+:)?registry$/
const LOGIN_KEY = /^\/\/.*:(?:_authToken|_auth|username|_password|certfile|keyfile)$/
const LOGIN_IN_URL = /^(https?:\/\/)([^/]*)@/i

export const withoutLogin = (url: string): string => url.replace(LOGIN_IN_URL, '$1')

/** As .npmrc settings, each bound to its host. */
export async function readRegistryLogins(cwd: string): Promise<Record<string, string>> {
  const [layers, stored] = await Promise.all([npmConfigLayers(cwd), pnpmLogins(cwd)])
  return Object.fromEntries(layers.toSpliced(1, 0, stored).flatMap(loginsIn))
}

function loginsIn({ settings }: ConfigLayer): [string, string][] {
  return Object.entries(settings).flatMap(([key, value]): [string, string][] => {
    if (LOGIN_KEY.test(key)) return [[key, value]]
    // One that names no host belongs to the registry of its own file.
    if (settings.registry && LOGIN_KEY.test(`//:${key}`)) return [[keyFor(settings.registry, key), value]]
    // Left in the URL, it would be written into the installed harness, which every plugin can read.
    const login = REGISTRY_KEY.test(key) && LOGIN_IN_URL.exec(value)?.[2]
    if (!login) return []
    return [
      [keyFor(value, '_auth'), Buffer.from(unescape(login.includes(':') ? login : `${login}:`)).toString('base64')],
    ]
  })
}

const keyFor = (registry: string, name: string): string =>
  `${withoutLogin(registry)
    .replace(/^https?:/i, '')
    .replace(/\/?$/, '/')}:${name}`
