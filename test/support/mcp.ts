import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { onTestFinished } from 'vitest'
import { PROJECT_ROOT } from './cli.ts'

const jsonOf = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))
const ours = (names) => Object.fromEntries(Object.entries(process.env).filter(([name]) => names.includes(name)))

/** The official client, at its default timeout. Its server gets only a few variables, such as HOME and PATH. */
export async function connect({ command, args, cwd = PROJECT_ROOT, env = {} }) {
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  const cache = ours(['DSH_DRIVE_CACHE', 'XDG_CACHE_HOME'])
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...cache, ...env } }))
  return client
}

/** The manifest that Codex reaches from the marketplace in `root`, and the folder that it copies. */
export function codexPlugin(root) {
  const [entry] = jsonOf(root, '.agents/plugins/marketplace.json').plugins
  const folder = join(root, entry.source.path)
  return { entry, folder, manifest: jsonOf(folder, '.codex-plugin/plugin.json') }
}

export function codexServers(root) {
  const { folder, manifest } = codexPlugin(root)
  return jsonOf(folder, manifest.mcpServers).mcpServers
}

/** Codex starts a server that has no `cwd` in the user's project, and adds only the variables in `env_vars`. */
export const connectAsCodex = ({ command, args, env_vars = [] }, { cwd, bin }) =>
  connect({ command, args, cwd, env: { ...ours(env_vars), PATH: [bin, process.env.PATH].join(delimiter) } })
