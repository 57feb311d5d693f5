import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import { z } from 'zod'
import { messageOf, UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { checkCount, checkJson, checkYamlSize } from './catalogue-size.ts'
import { parseOrExplain } from './explain-issues.ts'
import { MAX_YAML_BYTES, parseYaml, readYamlFile } from './yaml-file.ts'

const MAX_CATALOGUE_BYTES = 64 * 2 ** 20
const MAX_COMMAND_LENGTH = 4000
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
  const isYaml = YAML_NAME.test(path)
  const text = await readText(path, isYaml ? MAX_YAML_BYTES : MAX_CATALOGUE_BYTES)
  if (isYaml) {
    checkYamlSize(text, path)
    return listingsOf(parseYaml(path, text, z.unknown()).value, path)
  }
  if (!/\.jsonc?$/i.test(path)) return readLines(text, path)
  checkJson(text, path)
  return listingsOf(parse(text), path)
}

/** It never splits the text, as millions of short lines would take gigabytes. */
function readLines(text: string, path: string): Listing[] {
  const listings: Listing[] = []
  let [line, at] = [1, 0]
  for (const { 0: content, index } of text.matchAll(/(?<![^\r\n])[^\S\r\n]*[^\s#][^\r\n]*/g)) {
    for (; at < index; at++) if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line++
    listings.push(listingOf(content.replace(/\s#.*/s, '').trim(), `${path}:${line}`))
    checkCount(listings.length, path)
  }
  return listings
}

async function readFolder(folder: string): Promise<Listing[]> {
  const listings: Listing[] = []
  const names = (await readdir(folder)).filter((it) => YAML_NAME.test(it) && !it.startsWith('.'))
  checkCount(names.length, folder)
  for (const name of names.sort()) {
    const place = join(folder, name)
    try {
      listings.push(listingOf((await readYamlFile(place, fieldsSchema)).value, place))
    } catch (error) {
      listings.push({ place, problem: messageOf(error).replaceAll(`${place}: `, '').replaceAll(`${place}:`, 'line ') })
    }
  }
  return listings
}

function listingsOf(content: unknown, path: string): Listing[] {
  const list = listSchema.safeParse(content).data
  if (!list) throw new UsageError(`${path}: expected a list of plugins, or one under the key "plugins"`)
  const entries = Array.isArray(list) ? list : list.plugins
  checkCount(entries.length, path)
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
  if (line.length > MAX_COMMAND_LENGTH) throw new Error(`its install line is over ${MAX_COMMAND_LENGTH} characters`)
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
