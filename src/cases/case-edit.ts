// The fields of a case that a form shows, read from its file and written back into it.
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { explainIssues, type Problem } from '../targets/explain-issues.ts'
import { parseYaml } from '../targets/yaml-file.ts'
import { caseFileSchema } from './case.ts'
import { editYaml, type Path } from './yaml-edit.ts'

// A value of the wrong type reads as empty, so that the form can still repair a broken case.
const text = z.union([z.string(), z.number().transform(String)]).catch('')
const paths = z.array(text).catch([])
const limit = z.number().nullable().catch(null)

const fieldsSchema = z.object({
  name: text,
  repository: text,
  commit: text,
  folder: text,
  provider: text,
  model: text,
  testCommand: text,
  forbiddenPaths: paths,
  expectFiles: paths,
  maxSteps: limit,
  maxTokens: limit,
  /** Of the first turn. */
  prompt: text,
})

/** An empty field stands for a key that the file does not have. */
export type CaseFields = z.infer<typeof fieldsSchema>
type Field = keyof CaseFields

export interface FieldProblem {
  field?: Field
  message: string
}

const FIELDS = fieldsSchema.keyof().options
const mappingSchema = z.record(z.string(), z.unknown())

/** The fields in a file's text, and what else a form should tell about the case. */
export function readFields(file: string, content: string): { fields: CaseFields; turns: number; hasSteps: boolean } {
  const data = parseYaml(file, content, mappingSchema).value
  const fields = fieldsSchema.parse(Object.fromEntries(FIELDS.map((it) => [it, valueAt(data, pathOf(it, data))])))
  const turns = Array.isArray(data.turns) ? data.turns : [data]
  return { fields, turns: turns.length, hasSteps: turns.some((turn) => valueAt(turn, ['steps']) !== undefined) }
}

/** The text with these fields changed, and the problems that the change brings. Those that it had before do not count. */
export function withFields(
  file: string,
  content: string,
  changes: Partial<CaseFields>,
): { content: string; problems: FieldProblem[] } {
  const before = parseYaml(file, content, mappingSchema).value
  const edits = FIELDS.flatMap((field) => {
    const value = changes[field]
    if (value === undefined) return []
    // An empty prompt is kept, so that the problem names it.
    const isEmpty = field !== 'prompt' && (value === '' || value === null || isDeepStrictEqual(value, []))
    return [{ field, path: pathOf(field, before), value: isEmpty ? undefined : value }]
  })
  const edited = editYaml(file, content, edits)
  const after = parseYaml(file, edited, mappingSchema).value
  const unchanged = edits.filter(({ path, value }) => !isDeepStrictEqual(valueAt(after, path), value))
  const known = new Set(problemsOf(before).map(({ message }) => message))
  const problems = problemsOf(after).flatMap(({ path, message }): FieldProblem[] => {
    const field = FIELDS.find((it) => pathOf(it, after).every((step, index) => step === path[index]))
    if (!field) return known.has(message) ? [] : [{ message }]
    // It is shown at its field, where the key's path would say nothing.
    const subject = typeof path.at(-1) === 'number' ? JSON.stringify(valueAt(after, path)) : 'This'
    const atField = message.replace(z.core.toDotPath(path), () => subject)
    return known.has(message) && !(field in changes) ? [] : [{ field, message: atField }]
  })
  return {
    content: edited,
    problems: [
      ...unchanged.map(({ field }) => ({ field, message: `${field} comes from a YAML merge; change it in ${file}` })),
      ...problems,
    ],
  }
}

function pathOf(field: Field, data: Record<string, unknown>): Path {
  switch (field) {
    case 'name':
    case 'repository':
    case 'commit':
    case 'folder':
      return [field]
    case 'prompt':
      return Array.isArray(data.turns) ? ['turns', 0, field] : [field]
    case 'provider':
    case 'model':
      return ['llm', field]
    default:
      return ['assertions', field]
  }
}

const valueAt = (data: unknown, path: PropertyKey[]): unknown =>
  path.reduce((it, step): unknown => (typeof it === 'object' && it ? Reflect.get(it, step) : undefined), data)

const problemsOf = (data: unknown): Problem[] =>
  explainIssues(caseFileSchema.safeParse(data, { reportInput: true }).error?.issues ?? [], caseFileSchema)
