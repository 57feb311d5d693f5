// Installing and removing a target that is no package.
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { MCP_CLIENT } from '../harness/probe/servers.ts'
import { digestOf } from '../support/digest.ts'
import { messageOf } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import type { Integration } from '../targets/spec.ts'
import { MAX_YAML_BYTES } from '../targets/yaml-file.ts'
import type { Attempt } from './attempt.ts'
import { runInstaller, runUninstaller } from './installer.ts'
import { found, type Outcome } from './stage.ts'

/** `blocks` says that there is nothing to boot. */
export async function installIntegration(integration: Integration, attempt: Attempt): Promise<Outcome> {
  if (integration.type === 'nothing') return {}
  const file = homePatchOf(attempt)
  if (integration.type === 'installer') return runInstaller(integration, file, attempt)
  try {
    await attempt.sandbox.write(file, await patchTextOf(integration))
    return {}
  } catch (error) {
    return { ...found({ code: 'bad-spec', message: messageOf(error) }), blocks: true }
  }
}

export async function uninstallIntegration(integration: Integration, attempt: Attempt): Promise<Outcome> {
  if (integration.type === 'installer') return runUninstaller(integration, homePatchOf(attempt), attempt)
  await rm(homePatchOf(attempt), { force: true })
  return {}
}

/** Only a target that runs no program of the user's can be named exactly, and so be resumed. */
export async function integrationContent(integration: Integration): Promise<string | undefined> {
  if (integration.type !== 'patch') return undefined
  const text = await patchTextOf(integration).catch(() => undefined)
  return text === undefined || text.includes(MCP_CLIENT) ? undefined : digestOf(text)
}

const homePatchOf = ({ sandbox }: Attempt): string => join(sandbox.dshHome, 'cordis.patch.yml')

async function patchTextOf(integration: Extract<Integration, { type: 'patch' | 'mcp' }>): Promise<string> {
  if (integration.type === 'patch') return readText(integration.file, MAX_YAML_BYTES)
  const { config } = integration
  return JSON.stringify([{ insert: [{ id: `mcp-${config.serverName as string}`, name: MCP_CLIENT, config }] }])
}
