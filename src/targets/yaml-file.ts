import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type ScalarTag,
} from 'yaml'
import type { z } from 'zod'
import { messageOf, UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { explainIssues } from './explain-issues.ts'

export const MAX_YAML_BYTES = 4 * 2 ** 20
export const MAX_ALIASES = 1000
const MAX_PROBLEMS_SHOWN = 10

/** What pasting or an editor leaves in a file. YAML takes it for content, and then complains of something else. */
const SLIPS: [RegExp, string][] = [
  [/^[ -]*[\u00A0\u3000]|:[\u00A0\u3000]/m, 'a no-break or wide space is text to YAML; use plain spaces'],
  [/^```/m, 'a Markdown fence is not YAML; remove it'],
]

/** dsh's `!!js` tag, as the object that dsh itself reads it into. Nothing here evaluates it. */
export const JS_TAG: ScalarTag = { tag: 'tag:yaml.org,2002:js', resolve: (source) => ({ __jsExpr: source }) }

/** YAML ends a line at CR alone too, but the library does not. Every offset stays as it is. */
export const withoutLoneCr = (text: string): string => text.replaceAll(/\r(?!\n)/g, '\n')

export interface YamlFile<T> {
  value: T
  document: Document
  lineOf: (path: readonly PropertyKey[]) => number
}

export interface YamlOptions {
  /** For callers that edit the text. */
  keepSourceTokens?: boolean
  /** Changes the document before its values are read. */
  revise?: (document: Document) => void
  /** Gives the values instead, for a file that another program reads with another parser. */
  read?: () => unknown
}

/** Reads a user's YAML or JSON file. Every refusal names the file, the line and the cause. */
export async function readYamlFile<T>(file: string, schema: z.ZodType<T>, options?: YamlOptions): Promise<YamlFile<T>> {
  return parseYaml(file, await readText(file, MAX_YAML_BYTES), schema, options)
}

/** The same for text in memory. */
export function parseYaml<T>(
  file: string,
  text: string,
  schema: z.ZodType<T>,
  { keepSourceTokens, revise, read }: YamlOptions = {},
): YamlFile<T> {
  const lineCounter = new LineCounter()
  const document = parseDocument(withoutLoneCr(text), {
    lineCounter,
    keepSourceTokens,
    customTags: [JS_TAG],
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    // The library's check is quadratic in a mapping's size.
    uniqueKeys: false,
  })
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line
  const refusal = (problems: { line: number; message: string }[]): UsageError => {
    const slips = SLIPS.flatMap(([pattern, message]) => {
      const offset = text.search(pattern)
      return offset === -1 ? [] : [{ line: lineAt(offset), message }]
    })
    return new UsageError([...problems, ...slips].map(({ line, message }) => `${file}:${line}: ${message}`).join('\n'))
  }
  const refuse = (offset: number | undefined, message: string): never => {
    throw refusal([{ line: lineAt(offset), message }])
  }
  const [fault] = [...document.errors, ...document.warnings]
  if (fault) refuse(fault.pos[0], fault.code === 'MULTIPLE_DOCS' ? 'expected one YAML document' : fault.message)
  checkKeysAndAliases(document, refuse)
  revise?.(document)

  let data: unknown
  try {
    data = document.toJS({ maxAliasCount: MAX_ALIASES + 1 })
  } catch (error) {
    refuse(0, messageOf(error))
  }
  const lineOf = (path: readonly PropertyKey[]): number => lineAt(offsetOf(document.contents, path))
  const parsed = schema.safeParse(read ? read() : data, { reportInput: true })
  if (parsed.success) return { value: parsed.data, document, lineOf }
  const problems = explainIssues(parsed.error.issues.slice(0, MAX_PROBLEMS_SHOWN), schema).slice(0, MAX_PROBLEMS_SHOWN)
  throw refusal(problems.map(({ path, message }) => ({ line: lineOf(path), message })))
}

function checkKeysAndAliases(document: Document, refuse: (offset: number | undefined, cause: string) => never): void {
  const anchors = new Map<string, unknown>()
  let aliases = 0
  visit(document, (_key, node, ancestors) => {
    if (isAlias(node)) {
      const anchored = anchors.get(node.source)
      if (++aliases > MAX_ALIASES) refuse(node.range?.[0], `more than ${MAX_ALIASES} YAML aliases`)
      if (!anchored) refuse(node.range?.[0], `*${node.source} names no anchor; quote a value that starts with *`)
      if (ancestors.some((it) => it === anchored)) refuse(node.range?.[0], `*${node.source} is inside its own anchor`)
    } else if (isNode(node) && node.anchor) anchors.set(node.anchor, node)
    if (!isMap(node)) return
    const keys = new Set<unknown>()
    for (const { key } of node.items) {
      if (!isScalar(key)) continue
      if (keys.has(key.value)) refuse(key.range?.[0], `the key "${String(key.value)}" is given twice`)
      keys.add(key.value)
    }
  })
}

/** Where the path's last key or item starts, or the nearest one above it that exists. */
function offsetOf(root: unknown, path: readonly PropertyKey[]): number | undefined {
  let node = root
  let offset = isNode(node) ? node.range?.[0] : 0
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined
    node = isSeq(node) ? node.items[Number(step)] : pair?.value
    const marker = pair?.key ?? node
    if (!isNode(marker)) break
    offset = marker.range?.[0]
  }
  return offset
}
