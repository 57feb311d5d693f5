// A parser takes many times a file's size in memory, so these stop as soon as there are too many entries.
import { printParseErrorCode, visit } from 'jsonc-parser'
import { Parser, Lexer, CST } from 'yaml'
import { UsageError } from '../support/errors.ts'
import { MAX_TARGETS } from './targets-file.ts'
import { withoutLoneCr } from './yaml-file.ts'

const MAX_JSON_VALUES = 5_000_000
const MAX_JSON_DEPTH = 100

/** Unlike a catalogue that cannot be read, this stops the run, as too many targets of any kind do. */
export class TooManyEntries extends UsageError {}

export function checkCount(entries: number, path: string): void {
  if (entries > MAX_TARGETS)
    throw new TooManyEntries(`${path} lists more than ${MAX_TARGETS} plugins; split it over runs`)
}

/** Also refuses JSON that is not valid. */
export function checkJson(text: string, path: string): void {
  let [depth, listDepth, entries, values] = [0, 1, 0, 0]
  const onValue = (): void => {
    if (depth === listDepth) checkCount(++entries, path)
    if (++values > MAX_JSON_VALUES) throw new UsageError(`${path}: more than ${MAX_JSON_VALUES} values`)
  }
  const onBegin = (): void => {
    onValue()
    if (++depth > MAX_JSON_DEPTH) throw new UsageError(`${path}: nested more than ${MAX_JSON_DEPTH} deep`)
  }
  const onEnd = (): void => {
    depth--
  }
  visit(
    text,
    {
      onLiteralValue: onValue,
      onArrayBegin: onBegin,
      onObjectBegin: onBegin,
      onArrayEnd: onEnd,
      onObjectEnd: onEnd,
      onObjectProperty(key) {
        if (depth === 1) listDepth = key === 'plugins' ? 2 : -1
      },
      onError(error, _offset, _length, line) {
        throw new UsageError(`${path}:${line + 1}: not valid JSON (${printParseErrorCode(error)})`)
      },
    },
    { allowTrailingComma: true },
  )
}

export function checkYamlSize(text: string, path: string): void {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(withoutLoneCr(text))) {
    // A finished document is handed out, and is not needed here.
    Array.from(parser.next(lexeme))
    const [, top, below] = parser.stack
    const key = CST.isCollection(top) ? top.items.at(-1)?.key : undefined
    const list = CST.isScalar(key) ? (key.source === 'plugins' ? below : undefined) : top
    // The last item may turn out to be only a comment, or the room after a comma.
    if (CST.isCollection(list) && list.type !== 'block-map') checkCount(list.items.length - 1, path)
  }
}
