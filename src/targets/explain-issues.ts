import { closest } from 'fastest-levenshtein'
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'

export interface Problem {
  path: PropertyKey[]
  message: string
}

type Issue = z.core.$ZodIssue

/** Checks a value that came from flags or from a program. */
export function parseOrExplain<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value, { reportInput: true })
  if (parsed.success) return parsed.data
  throw new UsageError(
    explainIssues(parsed.error.issues, schema)
      .map(({ message }) => message)
      .join('\n'),
  )
}

/** zod's issues in a user's words. They must have been made with `reportInput`. Values are never echoed whole. */
export function explainIssues(issues: readonly Issue[], schema: z.core.$ZodType, above: PropertyKey[] = []): Problem[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...issue.path]
    const problem = (message: string): Problem[] => [{ path, message: `${label(path)} ${message}` }]
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.map((key) => ({
          path: [...path, key],
          message: `unknown key "${key}"${suggestion(key, keysAt(schema, path))}`,
        }))
      case 'invalid_union': {
        const meant = issue.errors.filter((branch) => !branch.some(isWrongShape(issue.input)))
        const [likeliest] = meant.toSorted((a, b) => unknownKeyCount(a) - unknownKeyCount(b))
        if (likeliest) return explainIssues(likeliest, schema, path)
        const shapes = new Set(issue.errors.flat().map((it) => shapeName('expected' in it ? it.expected : 'string')))
        return problem(`must be ${[...shapes].join(' or ')}, not ${shapeOf(issue.input)}`)
      }
      case 'invalid_type':
        if (issue.input === undefined) return problem('is missing')
        // YAML has already lost how it was spelt: `4e21234` is Infinity.
        if (issue.expected === 'string' && typeof issue.input === 'number')
          return problem('must be text, not a number; put it in quotes')
        return problem(`must be ${shapeName(issue.expected)}, not ${shapeOf(issue.input)}`)
      case 'invalid_value': {
        const values = issue.values.map(String)
        if (values.length <= 5) return problem(`must be one of ${values.join(', ')}`)
        return problem(`has an unknown value${suggestion(String(issue.input), values)}`)
      }
      case 'invalid_key': {
        const [cause] = issue.issues
        const advice =
          cause?.code === 'invalid_value'
            ? `is unknown${suggestion(String(path.at(-1)), cause.values.map(String))}`
            : cause?.message
        return [{ path, message: `a key of ${label(path.slice(0, -1))} ${advice}` }]
      }
      case 'too_small':
        return problem(
          issue.origin === 'string' || issue.origin === 'array'
            ? 'must not be empty'
            : `must be at least ${issue.minimum}`,
        )
      case 'too_big':
        return problem(
          `must ${issue.origin === 'array' ? 'have' : 'be'} at most ${issue.maximum}${issue.origin === 'array' ? ' entries' : ''}`,
        )
      default:
        return problem(/^[A-Z]/.test(issue.message) ? `is wrong: ${issue.message}` : issue.message)
    }
  })
}

const label = (path: PropertyKey[]): string => z.core.toDotPath(path) || 'the content'

const isWrongShape =
  (input: unknown) =>
  ({ code, path }: Issue): boolean =>
    path.length === 0 && (code === 'invalid_type' || (code === 'invalid_value' && typeof input === 'object'))

const unknownKeyCount = (issues: Issue[]): number =>
  issues.flatMap((issue) => (issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : [])).length

export function suggestion(word: string, candidates: readonly string[]): string {
  return candidates.length > 0 ? `; did you mean "${closest(word.slice(0, 64), candidates)}"?` : ''
}

/** The keys that the schema allows at a path, over every branch of its unions. */
function keysAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  const [step, ...rest] = path
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable) {
    return keysAt(schema.unwrap(), path)
  }
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path))
  if (schema instanceof z.ZodArray) return typeof step === 'number' ? keysAt(schema.element, rest) : []
  if (schema instanceof z.ZodRecord) {
    if (step !== undefined) return keysAt(schema.valueType, rest)
    return schema.keyType instanceof z.ZodEnum ? schema.keyType.options.map(String) : []
  }
  if (!(schema instanceof z.ZodObject)) return []
  const shape: z.core.$ZodShape = schema.shape
  if (step === undefined) return Object.keys(shape)
  const field = shape[String(step)]
  return field ? keysAt(field, rest) : []
}

const SHAPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
}
const shapeName = (type: string): string => SHAPES[type] ?? type

function shapeOf(value: unknown): string {
  if (value === null || value === undefined) return 'empty'
  if (typeof value === 'boolean' || typeof value === 'number') return String(value)
  return shapeName(Array.isArray(value) ? 'array' : typeof value)
}
