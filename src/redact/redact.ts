import { stripVTControlCharacters } from 'node:util'
import { folderSpans, type FolderLabels } from './folder-labels.ts'
import { KnownSecret } from './known-secret.ts'
import { secretSpans, type Span } from './secret-shapes.ts'

export const MASK = '[redacted]'
export const TEMP_ROOT_LABEL = '<testdrive-temp>'

/** JSON doubles a backslash, and JSON within JSON does so again. */
const SEPARATOR = String.raw`(?:/|\\{1,4})`
/** After a drive letter a name can hold spaces and quotes, as a user's does. It cannot end in a space or a dot. */
const WINDOWS_PARENTS = String.raw`(?:file:///|\\{2,8}\?${SEPARATOR})?(?<![A-Za-z])[A-Za-z]:(?:${SEPARATOR}[^\n\t\\/":<>|*?]{1,255}(?<![ .])){0,12}`
const PARENTS = String.raw`(?:file://)?(?:\.\.)?(?:${SEPARATOR}[^\s\\/"':]{1,255}){0,12}`
const TEMP_ROOT = new RegExp(String.raw`(?:${WINDOWS_PARENTS}|${PARENTS})${SEPARATOR}dsh-test-drive-[\da-f]{12}`, 'g')
/** Text is often redacted twice, and a secret such as "test" is part of a label. */
const OWN_LABEL = /\[redacted\]|<testdrive-temp>/g
/** A record's own words must survive a forwarded `LOG_LEVEL=error`, or the record could not be read. */
const ENUM_KEY = /^(?:status|reason|model|kind|capabilityKind|type|stage|about|step|phase|state)$/
const ENUM_VALUE = /^[a-z]{1,11}(?:-[a-z]{1,11}){0,2}$/

interface Replacement {
  span: Span
  label: string
}

/** The one place where text is made fit for an output: no secrets, no temp paths, no terminal escapes. */
export class Redactor {
  readonly #secrets: KnownSecret[]
  readonly #folders: FolderLabels | undefined

  constructor(secrets: Iterable<string> = [], folders?: FolderLabels) {
    this.#folders = folders
    this.#secrets = [...new Set(secrets)].map((secret) => new KnownSecret(secret))
  }

  text(text: string): string {
    const plain = stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, '')
    const roots = plain.includes('dsh-test-drive-') ? matchesOf(TEMP_ROOT, plain, TEMP_ROOT_LABEL) : []
    const folders = this.#folders ? folderSpans(plain, this.#folders) : []
    return replaced(plain, [...roots, ...folders, ...this.#masksFor(plain)])
  }

  /** Only the secrets are changed. For text that a program will read back, where a carriage return matters. */
  masked(text: string): string {
    return replaced(text, this.#masksFor(text))
  }

  #masksFor(text: string): Replacement[] {
    const spans = [...this.#secrets.flatMap((secret) => [...secret.spansIn(text)]), ...secretSpans(text)]
    return [...matchesOf(OWN_LABEL, text), ...spans.map((span) => ({ span, label: MASK }))]
  }

  /** One line of at most `maxLength` characters. The cut comes last, so it cannot expose half a secret. */
  line(text: string, maxLength = 600): string {
    const line = this.text(text).replaceAll(/\s+/g, ' ').trim()
    return line.length > maxLength ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line
  }

  /** The last `maxBytes` of the text, cut after redaction. */
  tail(text: string, maxBytes: number): string {
    const bytes = Buffer.from(this.text(text).trim())
    if (bytes.length <= maxBytes) return bytes.toString()
    const ellipsis = '…'
    if (maxBytes <= Buffer.byteLength(ellipsis)) return ''
    const kept = bytes.subarray(bytes.length - maxBytes + Buffer.byteLength(ellipsis)).toString()
    return ellipsis + kept.replace(/^\uFFFD+/, '')
  }

  /**
   * A copy of JSON data with every string value redacted, and every key that is a path or an address. Of a value
   * longer than `maxBytes`, only the end is kept.
   */
  deep<T>(value: T, maxBytes = Infinity): T {
    const isPath = (key: string): boolean => /[\\/]/.test(key)
    return mapValues(value, (item, key) => {
      if (typeof item === 'string') {
        if (ENUM_KEY.test(key) && ENUM_VALUE.test(item)) return item
        return item.length > maxBytes ? this.tail(item, maxBytes) : this.text(item)
      }
      if (typeof item !== 'object' || item === null || !Object.keys(item).some(isPath)) return item
      return Object.fromEntries(Object.entries(item).map(([name, it]) => [isPath(name) ? this.text(name) : name, it]))
    })
  }
}

/** A copy of JSON data with every string value changed. */
export function mapStrings<T>(value: T, change: (text: string, key: string) => string): T {
  return mapValues(value, (item, key) => (typeof item === 'string' ? change(item, key) : item))
}

function mapValues<T>(value: T, change: (item: unknown, key: string) => unknown): T {
  return JSON.parse(JSON.stringify(value, (key, item: unknown) => change(item, key))) as T
}

function matchesOf(pattern: RegExp, text: string, label?: string): Replacement[] {
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    span: [index, index + found.length],
    label: label ?? found,
  }))
}

/** All spans are found in the same text, so that masking one secret cannot hide the rest of another from its finder. */
function replaced(text: string, replacements: Replacement[]): string {
  let result = ''
  let done = 0
  let last = ''
  for (const { span, label } of replacements.sort(({ span: a }, { span: b }) => a[0] - b[0] || b[1] - a[1])) {
    const [start, end] = span
    if (end <= done) continue
    if (start >= done || label !== last) result += text.slice(done, start) + label
    done = end
    last = label
  }
  return result + text.slice(done)
}
