import { fileURLToPath } from 'node:url'
import type { Sandbox } from '../../sandbox/sandbox.ts'
import { readText } from '../../support/files.ts'
import type { Cause } from '../probe/protocol.ts'

// Tells an error that the engine raised in a plugin's code from one that the plugin threw on purpose.

export interface EngineError {
  ending: 'code-error' | 'value-error'
  /** Where the missing value was to come from, if the code shows that. */
  source?: 'lookup' | 'setting'
}

interface Frame {
  file: string
  line: number
  column: number
}

const MAX_SOURCE_BYTES = 32 * 2 ** 20
const CONTEXT_LENGTH = 2000
const CODE_ERROR =
  /^(?:ReferenceError: .*(?:is not defined|before initialization)|TypeError: (?:Assignment to constant|Class constructor|.* is not a constructor|Cannot (?:assign to read only|add) property))/
const VALUE_ERROR =
  /^(?:TypeError: (?:Cannot (?:read|set) propert|Cannot destructure|Cannot convert undefined or null|Cannot use 'in'|Converting circular|Do not know how to serialize|.* is not (?:a function|(?:async )?iterable))|RangeError: Maximum call stack)/
/** Cordis raises it in the engine's stead. */
const NOT_INJECTED = /^cannot get property "[^"]+" without inject/
const MISSING_MODULE = /^Cannot find module '([^']+)' imported from /

/** `packageFolders` are the plugin's own. A library that trips over made-up input is not its code. */
export async function engineErrorOf(
  { stack = '', messages, code }: Cause,
  packageFolders: string[],
  sandbox: Sandbox,
): Promise<EngineError | undefined> {
  const message = messages.at(-1) ?? ''
  const isOwn = (file = ''): boolean =>
    packageFolders.some((folder) => file.startsWith(folder) && /^[\\/](?!node_modules)/.test(file.slice(folder.length)))
  if (NOT_INJECTED.test(message) || isOwn(MISSING_MODULE.exec(message)?.[1])) return { ending: 'code-error' }
  const ending = CODE_ERROR.test(stack) ? 'code-error' : VALUE_ERROR.test(stack) ? 'value-error' : undefined
  const [frame] = framesOf(stack)
  if (!ending || code !== undefined || !frame || !isOwn(frame.file)) return undefined
  const { before, after } = await codeAround(frame, sandbox)
  if (/^(?:new\s+)?[\w$]*Error\s*\(/.test(after) || /\bthrow\s+$/.test(before)) return undefined
  return { ending, source: ending === 'value-error' ? sourceOfValue(message, before) : undefined }
}

/** The frames that have a place, innermost first. That of evaluated code names no file. */
export function framesOf(stack: string): Frame[] {
  return [...stack.matchAll(/^ +at (?:async )?(?:[^(\n]+ \((?=.*\)$))?(.+):(\d+):(\d+)\)?$/gm)].map(
    ([, file = '', line, column]) => ({
      file: file.startsWith('file:///') ? fileURLToPath(file) : file,
      line: Number(line),
      column: Number(column),
    }),
  )
}

export async function codeAround(
  { file, line, column }: Frame,
  sandbox: Sandbox,
): Promise<{ before: string; after: string }> {
  const source = sandbox.holds(file) ? await readText(file, MAX_SOURCE_BYTES).catch(() => '') : ''
  const at = source.split('\n', line - 1).reduce((sum, text) => sum + text.length + 1, column - 1)
  return { before: source.slice(Math.max(0, at - CONTEXT_LENGTH), at), after: source.slice(at, at + CONTEXT_LENGTH) }
}

/** Reads the expression that had no value, and the declaration of the variable that it starts with. */
export function sourceOfValue(message: string, before: string): EngineError['source'] {
  if (!/undefined|null|iterable/.test(message)) return undefined
  // Only a list pattern, as in `[, day] = match`, gives this message, and it names no expression.
  if (message.includes('Symbol.iterator')) return 'lookup'
  const named = / of '(.+)' as it is |^(.+) is not (?:async )?iterable/.exec(message)
  const expression =
    named?.[1] ?? named?.[2] ?? /[\w$.?)\]]*$/.exec(before.slice(-200).replace(/\s*\.?$/, ''))?.[0] ?? ''
  const root = (/^[\w$]+/.exec(expression)?.[0] ?? '').replaceAll('$', '\\$')
  const declarations = new RegExp(
    `(?:const|let|var) (?:${root}|[[{][^=;]*\\b${root}\\b[^=;]*) *(?:=|of) *([^;\\n]*)`,
    'g',
  )
  const declared = (root && [...before.matchAll(declarations)].at(-1)?.[1]) || ''
  if (/process\.env|\b(?:config|cfg|settings|credentials?)\b|api_?key|token$/i.test(`${declared} ${expression}`))
    return 'setting'
  // What dsh's own context gives does not depend on the call's input.
  const isFromContext = /^(?:this\.)?ctx\.get\(/.test(declared) || /ctx\.get\([^()]*\)\s*\.?$/.test(before)
  return !isFromContext && (/[)\]]/.test(expression) || /[\w)\]][([]/.test(declared)) ? 'lookup' : undefined
}
