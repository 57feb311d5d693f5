import { readText } from '../record/files.ts'
import { Redactor } from '../record/redact.ts'
import { credentialsIn, type Environment } from '../sandbox/environment.ts'
import type { DriveSettings } from '../targets/target.ts'

const MAX_NPMRC_BYTES = 2 ** 20

/** The variables that the settings give to dsh. */
export function variablesOf({ forwardEnv, env }: DriveSettings): Environment {
  const forwarded = forwardEnv.flatMap((name) =>
    process.env[name] === undefined ? [] : [[name, process.env[name]] as const],
  )
  return { ...Object.fromEntries(forwarded), ...env }
}

export async function npmrcText({ npmrc }: DriveSettings): Promise<string> {
  return npmrc === undefined ? '' : readText(npmrc, MAX_NPMRC_BYTES)
}

/** A redactor that also knows the secrets in a target's settings. */
export async function redactorFor(settings: DriveSettings): Promise<Redactor> {
  const { forwardEnv, env, config, overlay, capability } = settings
  const npmrc = await npmrcText(settings).catch(() => '')
  const logins = [...npmrc.matchAll(/_(?:authToken|auth|password)\s*=\s*["']?([^\s"']+)/gi)].map(
    ([, value = '']) => value,
  )
  const forwarded = forwardEnv.flatMap((name) => process.env[name] ?? [])
  return new Redactor([...forwarded, ...logins, ...credentialsIn({ env, config, overlay, capability })])
}
