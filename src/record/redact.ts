import { stripVTControlCharacters } from 'node:util'

const MASK = '[redacted]'
export const TEMP_ROOT_LABEL = '<testdrive-temp>'

/** Masking a value like "1" or "on" would garble every output and hide nothing. */
const MIN_SECRET_LENGTH = 4

// Repeats are bounded or anchored at a word's start, so that time stays linear in the text.
const SECRET_SHAPES: [RegExp, string][] = [
  [/(:\/\/)(?!git@)[^\s/?#"'<>]{1,2048}@/g, `$1${MASK}@`],
  [/\b((?:proxy-)?authorization["']?\s{0,4}[:=]\s{0,4}["']?(?:basic|token|digest) )[\w.~+/=-]+/gi, `$1${MASK}`],
  [/\b(bearer )(?!tokens?\b|auth)[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  [/([?&][\w-]{0,32}(?:token|key|secret|password|signature|sig)=)[^\s&"'<>]+/gi, `$1${MASK}`],
  [/((?:_authToken|_auth|_password|x-api-key)["']?\s{0,4}[:=]\s{0,4}["']?)[^\s"',]+/gi, `$1${MASK}`],
  [/(?<![\w-])(?:sk-[\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{30,})/g, MASK],
  [/(?<![\w-])(?:xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)/g, MASK],
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[A-Za-z\d+/=\s\\]*)(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g, MASK],
]

const TEMP_ROOT_NAME =
  /(?:file:\/\/)?(?:[A-Za-z]:)?(?:\.\.)?(?:[\\/][^\s\\/"':]{1,255}){0,12}[\\/]dsh-test-drive-[\da-f]{12}/g

/** The one place where text is made fit for an output: no secrets, no temp paths, no terminal escapes. */
export class Redactor {
  readonly #secrets: string[]

  constructor(secrets: Iterable<string> = []) {
    const spellings = [...secrets].flatMap(spellingsOf).filter((text) => text.length >= MIN_SECRET_LENGTH)
    this.#secrets = [...new Set(spellings)].sort((a, b) => b.length - a.length)
  }

  text(text: string): string {
    const clean = this.masked(stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, ''))
    return clean.includes('dsh-test-drive-') ? clean.replaceAll(TEMP_ROOT_NAME, TEMP_ROOT_LABEL) : clean
  }

  /** Only the secrets are changed. For text that a program will read back, where a carriage return matters. */
  masked(text: string): string {
    let clean = text
    for (const secret of this.#secrets) clean = clean.replaceAll(secret, MASK)
    for (const [shape, replacement] of SECRET_SHAPES) clean = clean.replaceAll(shape, replacement)
    return clean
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

  /** A copy of JSON data with every string value redacted. */
  deep<T>(value: T): T {
    return mapStrings(value, (text) => this.text(text))
  }
}

/** A copy of JSON data with every string value changed. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(
    JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? change(item) : item)),
  ) as T
}

/** A value as programs print it: whole, line by line, and escaped for JSON, URLs or Basic auth. */
function spellingsOf(secret: string): string[] {
  if (secret.length < MIN_SECRET_LENGTH) return []
  return [
    secret,
    ...secret.split(/\r?\n/).map((line) => line.trim()),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    Buffer.from(secret).toString('base64'),
  ]
}
