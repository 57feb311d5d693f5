import { z } from 'zod'
import { caseFileSchema } from '../cases/case.ts'
import { matrixSchema } from '../record/matrix.ts'
import { recordSchema } from '../record/record.ts'
import { targetsFileSchema } from '../targets/targets-file.ts'

// Draft 7 is what editors' YAML support understands.
const jsonSchemaOf = (title: string, schema: z.ZodType): object => ({
  title,
  ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7', reused: 'ref' }),
})

/** The content of `schemas/`, by file name. */
export const JSON_SCHEMAS = {
  'targets.schema.json': jsonSchemaOf('dsh-drive targets file', targetsFileSchema),
  'case.schema.json': jsonSchemaOf('dsh-drive case', caseFileSchema),
  'record.schema.json': jsonSchemaOf('dsh-drive record', recordSchema),
  'matrix.schema.json': jsonSchemaOf('dsh-drive matrix', matrixSchema),
}
