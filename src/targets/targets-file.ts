import { z } from 'zod'
import { settingsSchema, textSchema } from './settings.ts'

export const MAX_TARGETS = 20_000
export const TARGETS_FILE_NAMES = ['dsh-drive.yaml', 'dsh-drive.yml', 'targets.yaml', 'targets.yml']

const idSchema = z.string().regex(/^\P{Cc}{1,200}$/u, 'must be one line of at most 200 characters')

const packageEntrySchema = settingsSchema.extend({
  id: idSchema.optional().describe('The name in reports. By default it is made from the spec.'),
  spec: textSchema.describe('An npm spec, a git or GitHub URL, a tarball, a folder, or a glob of the last two.'),
})

export const entrySchema = z.union([textSchema, packageEntrySchema])
export type TargetEntry = z.infer<typeof entrySchema>

export const targetsFileSchema = z.strictObject({
  $schema: z.string().optional(),
  defaults: settingsSchema.nullish().describe('Settings for every target of this file.'),
  targets: z.array(entrySchema).min(1).max(MAX_TARGETS),
})
export type TargetsFile = z.infer<typeof targetsFileSchema>
