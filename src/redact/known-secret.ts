// Finds a secret whose value is known, however a program spells it.
import type { Span } from './secret-shapes.ts'

/** Masking a value like "1" or "on" would garble every output and hide nothing. */
const MIN_LENGTH = 4
const BASE64_DIGIT = /[\w+/-]/

export class KnownSecret {
  readonly #spellings: string[]
  readonly #base64: string[]

  constructor(value: string) {
    const usable = (texts: string[]): string[] =>
      value.length < MIN_LENGTH ? [] : [...new Set(texts)].filter(({ length }) => length >= MIN_LENGTH)
    const lines = value.split(/\r?\n/).map((line) => line.trim())
    this.#spellings = usable([value, ...lines, ...escaped(value), ...urlEncoded(value.toWellFormed())])
    this.#base64 = usable(base64Cores(value))
  }

  *spansIn(text: string): Generator<Span> {
    for (const spelling of this.#spellings)
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length))
        yield [at, at + spelling.length]
    // The digits on both sides hold bits of the secret, so the whole word goes.
    for (const core of this.#base64)
      for (let start = text.indexOf(core), end = 0; start >= 0; start = text.indexOf(core, end)) {
        end = start + core.length
        while (BASE64_DIGIT.test(text.charAt(start - 1))) start--
        while (BASE64_DIGIT.test(text.charAt(end))) end++
        while (text[end] === '=') end++
        yield [start, end]
      }
  }
}

/** In JSON, in JSON within JSON, between the single quotes of a program or a shell, and in HTML. */
function escaped(value: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1)
  const json = inJson(value)
  const inSingleQuotes = json.replaceAll('\\"', '"')
  const html = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
  return [
    json,
    inJson(json),
    json.replaceAll(/[^ -~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`),
    inSingleQuotes,
    inSingleQuotes.replaceAll("'", "\\'"),
    value.replaceAll("'", "'\\''"),
    html,
    ...["'", '&#39;', '&#x27;', '&apos;'].map((quote) => html.replaceAll('"', '&quot;').replaceAll("'", quote)),
  ]
}

/** Encoders differ in the marks that they leave alone, in how they write a space, and in the case of their digits. */
function urlEncoded(value: string): string[] {
  const component = encodeURIComponent(value)
  const strict = component.replaceAll(/[!'()*]/g, (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`)
  const form = new URLSearchParams({ '': value }).toString().slice(1)
  const login = Object.assign(new URL('http://host'), { password: value }).password
  const inQuery = [component, encodeURI(value)].map((it) => it.replaceAll("'", '%27'))
  return [component, strict, strict.replaceAll('%2F', '/'), form, login, encodeURI(value), ...inQuery]
    .flatMap((it) => [it, it.replaceAll('%20', '+')])
    .flatMap((it) => [it, it.replaceAll(/%[\dA-F]{2}/g, (code) => code.toLowerCase())])
}

/** For each of the three places where it can start in a group of bytes, the digits that depend on the value alone. */
function base64Cores(value: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)])
    return (['base64', 'base64url'] as const).map((alphabet) =>
      bytes.toString(alphabet).slice(Math.ceil((offset * 8) / 6), Math.floor((bytes.length * 8) / 6)),
    )
  })
}
