import { z } from 'zod'
import { settingsSchema, textSchema } from '../targets/settings.ts'

const on = z.boolean().default(true)

/** The row's `config`: the settings of a targets file, and these. */
export const configSchema = settingsSchema.extend({
  groups: z.strictObject({ drive: on, benchmark: on, robolectric: on, agentCi: on }).prefault({}),
  /** Whether a tool that runs code outside dsh's sandbox asks first. */
  approval: on,
  /** dsh-benchmark's setting: the folder that the benchmark tools stay inside. */
  workspaceRoot: textSchema.optional(),
  /** Relative to the session's workspace. */
  casesDir: textSchema.default('cases'),
  nodeBin: textSchema.optional(),
})
export type Config = z.infer<typeof configSchema>
