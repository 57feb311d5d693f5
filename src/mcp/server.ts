import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { VERSION } from '../support/package-info.ts'
import { onStopSignal } from '../support/stop-signals.ts'
import { ReportStore } from '../record/store.ts'
import { Redactor } from '../redact/redact.ts'
import { registerBenchmarkTools } from './benchmark-tools.ts'
import { registerDriveTools } from './drive-tools.ts'
import { registerJobTools } from './job-tools.ts'
import { driveStarter, type DriveToolOptions } from './running-drive.ts'

/** The tools that run code are offered only when `drives` is given. */
export function createServer(drives?: DriveToolOptions): McpServer {
  const server = new McpServer({ name: 'dsh-drive', version: VERSION })
  registerBenchmarkTools(server)
  if (drives) {
    const startDrive = driveStarter(drives)
    registerDriveTools(server, startDrive, new ReportStore(drives.out))
    registerJobTools(server, startDrive)
  }
  return server
}

/** Serves until stdin closes. From here on, stdout belongs to the protocol. */
export async function serveStdio(drives?: DriveToolOptions): Promise<void> {
  const { server } = createServer(drives)
  if (drives) {
    // Closing cancels the calls and jobs in flight, so that their drives clean up.
    const close = (): void => void server.close().finally(() => process.stdin.destroy())
    process.stdin.once('end', close)
    onStopSignal(close)
  }
  server.onerror = ({ name, message }) => {
    // A parser's message quotes the line that it could not read.
    const cause = name === 'SyntaxError' || name === 'ZodError' ? 'ignored a line that is not JSON-RPC' : message
    console.error(`dsh-drive mcp: ${new Redactor().line(cause)}`)
  }
  await server.connect(new StdioServerTransport())
}
