import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'

/** Some clients show a model only the text, and others only the structure. */
export const jsonAnswer = (result: Record<string, unknown>): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(result) }],
  structuredContent: result,
})
