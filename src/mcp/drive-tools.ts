import { resolve } from 'node:path'
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { renderStored } from '../../reporters/markdown.ts'
import { driveInChild } from '../agent/drive-in-child.ts'
import { DRIVE_REPORT, resultOf, settingsOfCall, TEST_DRIVE } from '../agent/drive-tools.ts'
import type { Matrix } from '../record/matrix.ts'
import type { DriveRecord } from '../record/record.ts'
import { ReportStore } from '../record/store.ts'
import type { GivenSettings } from '../targets/settings.ts'

export interface DriveToolOptions {
  settings: GivenSettings
  out: string
}

const answer = (stored: DriveRecord | Matrix): CallToolResult => ({
  content: [{ type: 'text', text: renderStored(stored) }],
  structuredContent: stored,
})

export function registerDriveTools(server: McpServer, { settings, out }: DriveToolOptions): void {
  const store = new ReportStore(out)
  server.registerTool(
    TEST_DRIVE.name,
    { description: TEST_DRIVE.description, inputSchema: TEST_DRIVE.parameters, annotations: { openWorldHint: true } },
    async (call, { signal }) => {
      const request = {
        targets: [call.target],
        settings: settingsOfCall(call, settings),
        cwd: resolve(),
        out: store.folder,
      }
      return answer(resultOf(await driveInChild(request, { signal })))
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
