import { digestOf } from '../support/digest.ts'

/** What tells one drive of a plan from another. All of it is redacted, and the same on every machine. */
export interface Named {
  id: string
  harness: string
  profile: string
}

/** At four bytes each, with room for the suffixes, in a file name's 255 bytes. */
const MAX_CHARACTERS = 54
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i

/**
 * A name for each drive's module, which vitest shows and cuts shards by: the id, and the harness or profile where a
 * target has several. A digest is added only to names that some disk would refuse or confuse. No name has a space.
 */
export function fileNamesOf<T>(drives: readonly T[], describe: (drive: T) => Named): [T, string][] {
  const byId = Map.groupBy(
    drives.map((drive) => ({ drive, ...describe(drive) })),
    ({ id }) => id,
  )
  const candidates = [...byId.values()].flatMap((variants) => {
    const varies = (field: keyof Named): boolean => new Set(variants.map((it) => it[field])).size > 1
    return variants.map(({ drive, id, harness, profile }, place) => {
      const parts = [
        slugOf(id),
        varies('harness') ? `@${slugOf(harness)}` : '',
        varies('profile') ? `+${slugOf(profile)}` : '',
      ]
      const plain = Array.from(parts.join('')).slice(0, MAX_CHARACTERS).join('')
      return { drive, plain, digest: digestOf(id, place).slice(0, 8) }
    })
  })
  const namesakes = Map.groupBy(candidates, ({ plain }) => folded(plain))
  return candidates.map(({ drive, plain, digest }) => {
    if (plain === '' || WINDOWS_DEVICE.test(plain)) return [drive, `${digest}~${plain}`]
    return [drive, namesakes.get(folded(plain))?.length === 1 ? plain : `${plain}~${digest}`]
  })
}

const slugOf = (text: string): string =>
  text
    .normalize()
    .replaceAll(/[^\p{L}\p{M}\p{N}._]+/gu, '-')
    .replaceAll(/^[-.]+|-$/g, '')

/** As a disk that ignores case and Unicode forms sees it. */
const folded = (name: string): string => name.normalize('NFKD').toLowerCase().toUpperCase()
