import { isMap, isScalar, visit, type Document } from 'yaml'
import { z } from 'zod'
import { installerSchema, mcpServerSchema } from './integration.ts'
import { settingsSchema, textSchema } from './settings.ts'

export const MAX_TARGETS = 20_000
export const TARGETS_FILE_NAMES = ['dsh-drive.yaml', 'dsh-drive.yml', 'targets.yaml', 'targets.yml']

export const idSchema = z.string().regex(/^\P{Cc}{1,200}$/u, 'must be one line of at most 200 characters')

const namedSchema = settingsSchema.extend({
  id: idSchema.optional().describe('The name in reports. By default it is made from the spec.'),
})

const catalogueEntrySchema = settingsSchema.extend({
  catalogue: textSchema.describe('A folder of one YAML file per plugin, a JSON list, or a file of lines.'),
  overrides: z
    .record(z.string(), settingsSchema.extend({ spec: textSchema.optional() }))
    .optional()
    .describe('Settings for single entries, by name or spec.'),
})
export type CatalogueEntry = z.infer<typeof catalogueEntrySchema>

export const entrySchema = z.union([
  textSchema,
  namedSchema.extend({
    spec: textSchema.describe('An npm spec, a git or GitHub URL, a tarball, a folder, or a glob of the last two.'),
  }),
  catalogueEntrySchema,
  namedSchema.extend({ patch: textSchema.describe("A file of entries for the user's cordis.patch.yml.") }),
  namedSchema.extend({ mcp: mcpServerSchema.describe('One MCP server, as its row would configure it.') }),
  namedSchema.extend({ installer: installerSchema.describe("Commands that edit the user's cordis.patch.yml.") }),
  // Cases alone run with no plugin.
  namedSchema.required({ cases: true }),
])
export type TargetEntry = z.infer<typeof entrySchema>

export const targetsFileSchema = z.strictObject({
  $schema: z.string().optional(),
  defaults: settingsSchema.nullish().describe('Settings for every target of this file.'),
  targets: z.array(entrySchema).min(1).max(MAX_TARGETS),
})
export type TargetsFile = z.infer<typeof targetsFileSchema>

/** Settings that hold the plugin's own data, in which `env` is not ours. */
const FREE_FORM = new Set<unknown>(['config', 'overlay', 'capability'])

/** A variable is text. Read as a number, a long id would be rounded, and `1.10` or `0123` would lose a digit. */
export function keepVariablesAsWritten(document: Document): void {
  visit(document, {
    Pair(_index, { key, value }) {
      const name = isScalar(key) ? key.value : undefined
      if (name === 'env' && isMap(value))
        for (const { value: it } of value.items) if (isScalar(it) && typeof it.value === 'number') it.value = it.source
      return FREE_FORM.has(name) ? visit.SKIP : undefined
    },
  })
}
