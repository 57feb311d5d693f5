import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { VERSION } from '../record/package-info.ts'
import { Redactor } from '../record/redact.ts'
import { registerBenchmarkTools } from './benchmark-tools.ts'

/** A group of tools is one file with a `register…` function. A group that runs code must wait for a flag. */
export function createServer(): McpServer {
  const server = new McpServer({ name: 'dsh-drive', version: VERSION })
  registerBenchmarkTools(server)
  return server
}

/** Serves until stdin closes. From here on, stdout belongs to the protocol. */
export async function serveStdio(): Promise<void> {
  const { server } = createServer()
  server.onerror = ({ name, message }) => {
    // A parser's message quotes the line that it could not read.
    const cause = name === 'SyntaxError' || name === 'ZodError' ? 'ignored a line that is not JSON-RPC' : message
    console.error(`dsh-drive mcp: ${new Redactor().line(cause)}`)
  }
  await server.connect(new StdioServerTransport())
}
