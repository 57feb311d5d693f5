import { realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, relative, sep } from 'node:path'
import { messageOf } from '../support/errors.ts'
import { readCatalogue, type Listing } from './catalogue-file.ts'
import { TooManyEntries } from './catalogue-size.ts'
import type { Candidate, EntryContext } from './expand.ts'
import { suggestion } from './explain-issues.ts'
import type { GivenSettings } from './settings.ts'
import { localPath, parseSpec, type Spec } from './spec.ts'
import { layered, resolveSettings } from './target.ts'
import { idSchema, type CatalogueEntry } from './targets-file.ts'

const MAX_SPEC_LENGTH = 2000

/** The targets that a catalogue stands for. Entries that cannot be driven are among them, with a `skip`. */
export async function expandCatalogue(entry: CatalogueEntry, context: EntryContext): Promise<Candidate[]> {
  const { catalogue: text, overrides = {}, ...own } = entry
  const path = localPath(text, context.base)
  const resolveWith = (
    override: GivenSettings = {},
  ): Pick<Candidate, 'settings' | 'harnesses' | 'profiles' | 'skip'> => {
    const settings = layered({ confine: true }, context.defaults, own, override, context.overrides)
    return { ...resolveSettings(settings, context.base), skip: settings.skip }
  }
  const common = { ...resolveWith(), hasGivenId: false, source: context.source, catalogue: path }
  const undriven = (id: string, problem: string): Candidate => ({
    ...common,
    id,
    spec: { text: id, kind: 'path', name: id, location: path, problem },
  })

  const listings = await readCatalogue(relative('.', path) || '.').catch((error: unknown) => {
    if (error instanceof TooManyEntries) throw error
    return messageOf(error)
  })
  // As a target of its own it stops no other, and the run still does not pass.
  if (typeof listings === 'string') return [undriven(text, listings)]
  if (listings.length === 0) return [undriven(text, `${text} lists no plugin`)]

  const folder = statSync(path).isDirectory() ? path : dirname(path)
  const given = new Map(Object.entries(overrides))
  const unused = new Set(given.keys())
  const candidates = listings.map((listing): Candidate => {
    const { place } = listing
    const name = idSchema.safeParse(listing.name).data
    const listed = specOf(listing, folder)
    const id = name ?? (typeof listed === 'string' ? place : nameOf(listed))
    const key = ['spec' in listing ? listing.spec : id, id].find((it) => given.has(it))
    if (key !== undefined) unused.delete(key)
    const { spec: replacement, ...override } = (key !== undefined && given.get(key)) || {}
    const spec = replacement === undefined ? listed : parseSpec(replacement, context.base)
    if (typeof spec === 'string') return { ...undriven(id, spec), skip: name ? `${place}: ${spec}` : spec, place }
    return { ...common, ...(key !== undefined && resolveWith(override)), id, spec, place }
  })

  const ids = candidates.map(({ id }) => id)
  const strays = [...unused].map((key) => {
    const skip = `${text} has no such entry${suggestion(key, ids)}`
    return { ...undriven(`overrides: ${key}`, skip), skip }
  })
  return [...candidates, ...strays]
}

/** The entry's spec, or why it has none that may be driven. */
function specOf(listing: Listing, folder: string): Spec | string {
  if ('problem' in listing) return listing.problem
  if (listing.spec.length > MAX_SPEC_LENGTH) return `its spec is longer than ${MAX_SPEC_LENGTH} characters`
  if (!/^\P{Cc}+$/u.test(listing.spec)) return 'its spec is not one line of text'
  const spec = parseSpec(listing.spec, folder)
  if (spec.problem !== undefined) return spec.problem
  const isLocal = isAbsolute(spec.location) || /^file:/i.test(spec.location)
  // A local spec is shown to the confined drive, so a stranger must not choose it from the whole disk.
  return isLocal && !isBelow(folder, spec.location) ? `${spec.text} is not inside the catalogue's folder` : spec
}

function isBelow(folder: string, location: string): boolean {
  try {
    return realpathSync(localPath(location, folder)).startsWith(realpathSync(folder) + sep)
  } catch {
    return false
  }
}

/** Many owners have a repository of the same name. */
function nameOf({ kind, name, location }: Spec): string {
  return kind === 'repo' && !location.startsWith('file:') ? `${basename(dirname(location))}/${name}` : name
}

/** Appends catalogue entries to the targets. What is there already is skipped, and a name that is shared gives way. */
export function withListed(targets: Candidate[], listed: Candidate[]): Candidate[] {
  const byId = new Map(targets.map((target) => [target.id, target]))
  const byContent = new Map(targets.map((target) => [contentKey(target.spec), target]))
  // All namesakes give way, or the order of the list would decide which of them a baseline's row is about.
  const namesakes = Map.groupBy(
    listed.filter(({ spec }) => spec.problem === undefined),
    ({ id }) => id,
  )
  const shared = new Set(
    [...namesakes].flatMap(([id, all]) => (new Set(all.map(({ spec }) => contentKey(spec))).size > 1 ? [id] : [])),
  )
  for (const candidate of listed) {
    const { spec, place = spec.text } = candidate
    const first = spec.problem === undefined ? byContent.get(contentKey(spec)) : undefined
    const names = first ? [place] : [...(shared.has(candidate.id) ? [] : [candidate.id]), spec.text, place]
    const id = names.find((name) => !byId.has(name)) ?? `${place} (${byId.size})`
    const skip = first ? `a duplicate of ${first.id}${first.place ? ` (${first.place})` : ''}` : candidate.skip
    const added = { ...candidate, id, skip }
    byId.set(id, added)
    if (!first) byContent.set(contentKey(spec), added)
  }
  return [...byId.values()]
}

/** The same for two spellings of one spec. GitHub ignores the case of owners and repositories. */
function contentKey({ location, ref, subfolder, tree }: Spec): string {
  const address =
    location.startsWith('https://github.com/') && location.endsWith('.git') ? location.toLowerCase() : location
  return JSON.stringify([address, tree ?? [ref ?? '', subfolder].filter((part) => part !== undefined).join('/')])
}
