import type { Command } from 'commander'
import { UsageError } from '../../support/errors.ts'
import { collect, OUT } from '../flags.ts'

interface Flags {
  allowDrive?: boolean
  dsh?: string
  profile?: string
  forwardEnv?: string[]
  confine?: boolean
  out?: string
}

export function registerMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve tools to an agent, as an MCP server on stdio')
    .option('--allow-drive', 'also offer the tools that drive a plugin, which runs its code')
    .option('--dsh <path|version|pypi:version>', 'the harness')
    .option('--profile <name>', 'auto, headless, web or a custom name')
    .option('--forward-env <name>', 'pass this variable on to drives (repeatable)', collect)
    .option('--confine', 'run installs and boots under bubblewrap')
    .option(...OUT)
    .action(async ({ allowDrive, ...flags }: Flags) => {
      if (!allowDrive && Object.keys(flags).length > 0)
        throw new UsageError('those flags have a use only with --allow-drive')
      const { DEFAULT_OUT } = await import('../../record/store.ts')
      const { parseOrExplain } = await import('../../targets/explain-issues.ts')
      const { settingsSchema } = await import('../../targets/settings.ts')
      const { serveStdio } = await import('../../mcp/server.ts')
      const { out = DEFAULT_OUT, ...settings } = flags
      await serveStdio(allowDrive ? { out, settings: parseOrExplain(settingsSchema, settings) } : undefined)
    })
}
