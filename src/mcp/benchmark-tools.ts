import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { addressReport, lintManifest } from '../bench/evidence.ts'
import { UsageError } from '../support/errors.ts'
import { Redactor } from '../redact/redact.ts'
import { jsonAnswer } from './answer.ts'

const annotations = { readOnlyHint: true, openWorldHint: false }

export function registerBenchmarkTools(server: McpServer): void {
  server.registerTool(
    'benchmark_manifest_lint',
    {
      description:
        'Check a benchmark manifest. Returns its hash and its settings with the defaults filled in; paths, arguments and stdin come back only as hashes. Reads no file and runs nothing.',
      inputSchema: { manifestJson: z.string().describe('The text of the manifest file, at most 1 MiB') },
      annotations,
    },
    ({ manifestJson }) => answer(() => lintManifest(manifestJson)),
  )
  server.registerTool(
    'benchmark_report_address',
    {
      description:
        'Compute the SHA-256 and file name of a benchmark report. Refuses a report with keys for secrets or for raw input or output. Does not check its scores. Reads no file and runs nothing.',
      inputSchema: { reportJson: z.string().describe('The exact text of the report file, at most 2 MiB') },
      annotations,
    },
    ({ reportJson }) => answer(() => addressReport(reportJson)),
  )
}

/** Bad input is a tool result, not a protocol error, so that the model reads it and can put it right. */
function answer(work: () => Record<string, unknown>): CallToolResult {
  try {
    return jsonAnswer(work())
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return {
      content: [{ type: 'text', text: `INVALID_EVIDENCE: ${new Redactor().line(error.message)}` }],
      isError: true,
    }
  }
}
