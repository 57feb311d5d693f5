import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { VERSION } from '../support/package-info.ts'
import { Redactor } from '../redact/redact.ts'
import { registerBenchmarkTools } from './benchmark-tools.ts'
import { registerDriveTools, type DriveToolOptions } from './drive-tools.ts'

/** The tools that run code are offered only when `drives` is given. */
export function createServer(drives?: DriveToolOptions): McpServer {
  const server = new McpServer({ name: 'dsh-drive', version: VERSION })
  registerBenchmarkTools(server)
  if (drives) registerDriveTools(server, drives)
  return server
}

/** Serves until stdin closes. From here on, stdout belongs to the protocol. */
export async function serveStdio(drives?: DriveToolOptions): Promise<void> {
  const { server } = createServer(drives)
  // Closing cancels the calls in flight, so that their drives clean up.
  if (drives) process.stdin.once('end', () => void server.close())
  server.onerror = ({ name, message }) => {
    // A parser's message quotes the line that it could not read.
    const cause = name === 'SyntaxError' || name === 'ZodError' ? 'ignored a line that is not JSON-RPC' : message
    console.error(`dsh-drive mcp: ${new Redactor().line(cause)}`)
  }
  await server.connect(new StdioServerTransport())
}
