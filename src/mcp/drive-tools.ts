import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { renderStored } from '../../reporters/markdown.ts'
import { DRIVE_REPORT, resultOf, TEST_DRIVE } from '../agent/drive-tools.ts'
import type { Matrix } from '../record/matrix.ts'
import type { DriveRecord } from '../record/record.ts'
import type { ReportStore } from '../record/store.ts'
import { withProgress } from './progress.ts'
import type { StartDrive } from './running-drive.ts'

const answer = (stored: DriveRecord | Matrix): CallToolResult => ({
  content: [{ type: 'text', text: renderStored(stored) }],
  structuredContent: stored,
})

export function registerDriveTools(server: McpServer, startDrive: StartDrive, store: ReportStore): void {
  server.registerTool(
    TEST_DRIVE.name,
    {
      description: `${TEST_DRIVE.description} It can take minutes, and returns the whole record: prefer drive_start.`,
      inputSchema: TEST_DRIVE.parameters,
      annotations: { openWorldHint: true },
    },
    async (parameters, call) => {
      const { result, latestLine } = startDrive(parameters, call.signal)
      return answer(resultOf(await withProgress(call, latestLine, result)))
    },
  )
  server.registerTool(
    DRIVE_REPORT.name,
    {
      description: DRIVE_REPORT.description,
      inputSchema: DRIVE_REPORT.parameters,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ id }) => answer(await store.stored(id || undefined)),
  )
}
