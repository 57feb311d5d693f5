import { printParseErrorCode, visit } from 'jsonc-parser'
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'

const MAX_DEPTH = 200
const MAX_ISSUES_SHOWN = 5

/** Says what is wrong with a key, or nothing if it may stay. */
export type KeyRule = (key: string, value: unknown) => string | undefined

/** Parses the JSON text of a manifest or a report. An error starts with `name` and never quotes a value. */
export function parseDocument(text: string, name: string, keyRule?: KeyRule): unknown {
  const json = text.replace(/^\uFEFF/, '')
  let document: unknown
  try {
    document = JSON.parse(json)
  } catch {
    throw new UsageError(`${name}: not valid JSON${locateSyntaxError(json)}`)
  }
  const path: PropertyKey[] = []
  const check = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return
    if (path.length > MAX_DEPTH) throw new UsageError(`${name}: nested more than ${MAX_DEPTH} levels deep`)
    for (const [key, value] of Array.isArray(node) ? node.entries() : Object.entries(node)) {
      path.push(key)
      const fault = typeof key === 'string' && keyRule?.(key, value)
      if (fault) throw new UsageError(`${name}: ${z.core.toDotPath(path)}: ${fault}`)
      check(value)
      path.pop()
    }
  }
  check(document)
  return document
}

export function validate<T>(document: unknown, name: string, schema: z.ZodType<T>): T {
  const { success, data, error } = schema.safeParse(document, {
    error: ({ input }) => (input === undefined ? 'is required' : undefined),
  })
  if (success) return data
  const faults = error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
  if (error.issues.length > faults.length) faults.push(`and ${error.issues.length - faults.length} more`)
  throw new UsageError(`${name}: ${faults.join('; ')}`)
}

const SECRET_WORD = /secret|token(?!i[sz])|password|authorization|cookie|credential|api[-_]?key/i
const TOKEN_COUNT = /tokens|token[-_]?(?:count|limit|budget)/gi

/** `maxTokens: 100` and `tokenizer` belong to a model's trade, and hold no secret. */
export const refuseSecrets: KeyRule = (key, value) =>
  SECRET_WORD.test(typeof value === 'number' ? key.replaceAll(TOKEN_COUNT, ' ') : key)
    ? 'a key with this name may hold a secret; remove or rename it'
    : undefined

/** JSON.parse quotes the text around a fault, which may be private, and often gives no line. */
function locateSyntaxError(json: string): string {
  let place = ''
  try {
    visit(
      json,
      {
        onError(code, _offset, _length, line, column) {
          const cause = printParseErrorCode(code).replaceAll(/(?=[A-Z][a-z])/g, ' ')
          place = ` at line ${line + 1}, column ${column + 1}:${cause.toLowerCase()}`
          throw new Error('the first fault is enough')
        },
      },
      { disallowComments: true },
    )
  } catch {
    // Ours, or the stack ran out on endless nesting.
  }
  return place
}
