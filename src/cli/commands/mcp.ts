import type { Command } from 'commander'

export function registerMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve tools to an agent, as an MCP server on stdio')
    .action(async () => {
      const { serveStdio } = await import('../../mcp/server.ts')
      await serveStdio()
    })
}
