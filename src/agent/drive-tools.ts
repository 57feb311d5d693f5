// `test_drive` and `drive_report`, as both the bundle and the MCP server offer them.
import { z } from 'zod'
import type { Matrix } from '../record/matrix.ts'
import type { DriveRecord } from '../record/record.ts'
import { parseOrExplain } from '../targets/explain-issues.ts'
import { settingsSchema, type GivenSettings } from '../targets/settings.ts'
import type { Driven } from './drive-in-child.ts'

export const TEST_DRIVE = {
  name: 'test_drive',
  description:
    'Install a dsh plugin into a throwaway home, boot the real dsh with it, run a turn and remove it again. Returns the verdict (pass, fail, partial or unknown) with the cause and the fix of each fault. This runs the code of the plugin.',
  parameters: z.strictObject({
    target: z.string().min(1).describe('An npm name, a git or GitHub URL, a tarball, or a folder such as ./my-plugin'),
    headlessTask: z.string().optional().describe('The task of the smoke turn; an empty one skips the smoke'),
    capability: z
      .strictObject({
        kind: z.enum(['tool', 'command']),
        name: z.string(),
        args: z
          .union([z.string(), z.looseObject({})])
          .optional()
          .describe("A tool's arguments, or the text after a command"),
        expect: z.string().optional().describe('Text that the output must hold, in any case'),
      })
      .optional()
      .describe('A tool or command of the plugin to call'),
  }),
} as const

export const DRIVE_REPORT = {
  name: 'drive_report',
  description: 'Show a stored drive or matrix as Markdown.',
  parameters: z.strictObject({
    id: z.string().optional().describe('A run (tdr_…) or a matrix (tdm_…); by default the latest'),
  }),
} as const

/** What a call says beats what its host was set up with. */
export function settingsOfCall(
  { headlessTask, capability }: z.infer<typeof TEST_DRIVE.parameters>,
  configured: GivenSettings,
): GivenSettings {
  const given = parseOrExplain(settingsSchema, { headlessTask, capability })
  return {
    ...configured,
    headlessTask: given.headlessTask ?? configured.headlessTask,
    capability: given.capability ?? configured.capability,
  }
}

/** The record; or the matrix, when a glob or a list of harnesses made several drives. */
export function resultOf({ matrix, records }: Driven): DriveRecord | Matrix {
  return (matrix.rows.length === 1 && records[0]) || matrix
}
