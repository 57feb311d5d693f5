import { z } from 'zod'
import { settingsSchema } from '../targets/settings.ts'
import { entrySchema } from '../targets/targets-file.ts'

export const childRequestSchema = z.object({
  targets: z.array(entrySchema).min(1),
  settings: settingsSchema,
  cwd: z.string(),
  out: z.string(),
})
export type ChildRequest = z.infer<typeof childRequestSchema>

export const childAnswerSchema = z.object({ matrixId: z.string(), problem: z.string() }).partial()
export type ChildAnswer = z.infer<typeof childAnswerSchema>
