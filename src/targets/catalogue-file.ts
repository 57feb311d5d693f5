import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser'
import { z } from 'zod'
import { messageOf, UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { parseOrExplain } from './explain-issues.ts'
import { readYamlFile } from './yaml-file.ts'

export const MAX_CATALOGUE_BYTES = 64 * 2 ** 20
const YAML_NAME = /\.ya?ml$/i

/** One entry of a catalogue. `place` is its file, and its line or position there. */
export type Listing = { place: string; name?: string } & ({ spec: string } | { problem: string })

const field = z.string().trim().nullish()
/** Catalogues keep descriptions, categories and stars too, which are not ours to check. */
const fieldsSchema = z.object({ name: field, tarball: field, npm: field, install: field, url: field })
const listSchema = z.union([z.array(z.unknown()), z.object({ plugins: z.array(z.unknown()) })])

/** Reads a catalogue of any form. It throws only if the catalogue as a whole cannot be read. */
export async function readCatalogue(path: string): Promise<Listing[]> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return readFolder(path)
  if (YAML_NAME.test(path)) return listingsOf((await readYamlFile(path, z.unknown())).value, path)
  const text = await readText(path, MAX_CATALOGUE_BYTES)
  if (/\.jsonc?$/i.test(path)) return listingsOf(parseJson(text, path), path)
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const entry = line.replace(/(?:^|\s)#.*/s, '').trim()
    return entry ? [listingOf(entry, `${path}:${index + 1}`)] : []
  })
}

async function readFolder(folder: string): Promise<Listing[]> {
  const listings: Listing[] = []
  for (const name of (await readdir(folder)).filter((it) => YAML_NAME.test(it) && !it.startsWith('.')).sort()) {
    const place = join(folder, name)
    try {
      listings.push(listingOf((await readYamlFile(place, fieldsSchema)).value, place))
    } catch (error) {
      listings.push({ place, problem: messageOf(error).replaceAll(`${place}: `, '').replaceAll(`${place}:`, 'line ') })
    }
  }
  return listings
}

function parseJson(text: string, path: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true })
  const [first] = errors
  if (!first) return value
  const line = text.slice(0, first.offset).split('\n').length
  throw new UsageError(`${path}:${line}: not valid JSON (${printParseErrorCode(first.error)})`)
}

function listingsOf(content: unknown, path: string): Listing[] {
  const list = listSchema.safeParse(content).data
  if (!list) throw new UsageError(`${path}: expected a list of plugins, or one under the key "plugins"`)
  const entries = Array.isArray(list) ? list : list.plugins
  return entries.map((entry, index) => listingOf(entry, `${path}, entry ${index + 1}`))
}

function listingOf(entry: unknown, place: string): Listing {
  let name: string | undefined
  try {
    if (typeof entry === 'string') return { place, spec: /\sadd\s/.test(entry) ? specOfCommand(entry) : entry.trim() }
    const { tarball, npm, install, url, ...fields } = parseOrExplain(fieldsSchema, entry)
    name = fields.name || undefined
    const spec = tarball || npm || (install && specOfCommand(install)) || url
    return spec ? { place, name, spec } : { place, name, problem: 'it has no url, npm, tarball or install' }
  } catch (error) {
    return { place, name, problem: messageOf(error) }
  }
}

/** The spec in `dsh plugin --profile web add SPEC`. The line is only read; no shell ever sees it. */
function specOfCommand(line: string): string {
  const words = (line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^(["'])(.*)\1$/s, '$2'))
  const comment = words.findIndex((word) => word.startsWith('#'))
  const operands = words
    .slice(0, comment === -1 ? undefined : comment)
    .filter((word, index) => !word.startsWith('-') && words[index - 1] !== '--profile')
  const [plugin, add, spec] = operands.slice(-3)
  const isOneCommand = !operands.some((word) => /^(?:&&|\|\|?)$|;$/.test(word)) && !line.trim().includes('\n')
  if (isOneCommand && plugin === 'plugin' && add === 'add' && spec) return spec
  throw new Error('its install line is not `dsh plugin add` with one spec')
}
