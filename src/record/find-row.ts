import { compare, valid } from 'semver'
import { nameOf, type MatrixRow, type PastRow } from './matrix.ts'
import { isWorse } from './verdict.ts'

export type TargetKey = Pick<MatrixRow, 'id' | 'target' | 'package'> & Partial<Pick<MatrixRow, 'kind'>>
export type RowKey = TargetKey & Pick<MatrixRow, 'harness' | 'harnessName' | 'profile'>

const TARBALL_ENDING = /\.(?:tgz|tar\.gz|tar)(?:[?#].*)?$/i
const VERSION = /\d{1,16}\.\d{1,16}\.\d{1,16}(?:-[\w.-]+)?(?:\+[\w.-]+)?/g

/**
 * Finds a drive's earlier row: that of the same target and profile and, where there is a choice, harness.
 * `present` is all the targets of the later run.
 */
export function rowFinder<Row extends PastRow>(
  rows: readonly Row[],
  present: readonly TargetKey[] = [],
): (key: RowKey) => Row | undefined {
  const rowsOf = targetFinder(rows, present)
  return (key) => {
    const { harness, harnessName, profile } = key
    const ofTarget = rowsOf(key)
    const asked = ofTarget.filter((row) => (row.profile ?? profile) === profile)
    const candidates = asked.length > 0 ? asked : inProfile(ofTarget, profile)
    const ofVersion = candidates.filter((row) => row.harness === harness)
    return ofVersion.find((row) => row.harnessName === harnessName) ?? ofVersion[0] ?? candidates.at(-1)
  }
}

/** A target's rows: by its name, else by its spec at another version, else by its package. */
function targetFinder<Row extends PastRow>(
  rows: readonly Row[],
  present: readonly TargetKey[],
): (key: TargetKey) => Row[] {
  const byName = Map.groupBy(rows, nameOf)
  const bySpec = Map.groupBy(rows, ({ target }) => target)
  // dsh-test-drive's rows have no id, and a catalogue's entry goes by its spec while another shares its name.
  const named = ({ id, target }: TargetKey): Row[] | undefined =>
    byName.get(id ?? target) ?? byName.get(target) ?? (id === target ? bySpec.get(target) : undefined)
  const byUnversioned = Map.groupBy(rows, unversioned)
  // A fork has the package name of its original, so a row is not offered while its own target is still there.
  const taken = new Set([...new Set(present.map(named))].flat())
  const byPackage = Map.groupBy(
    rows.filter((row) => !taken.has(row) && packageOf(row) !== undefined),
    packageOf,
  )
  return (key) => {
    const otherVersions = bySpec.has(key.target) ? undefined : byUnversioned.get(unversioned(key))
    return named(key) ?? ofNearestVersion(otherVersions ?? byPackage.get(packageOf(key)) ?? [], key)
  }
}

const npmName = (spec: string): string | undefined => /^@?[^@]+/.exec(spec)?.[0]

function unversioned({ kind, target }: TargetKey): string | undefined {
  return kind === 'npm' ? npmName(target) : target.replace(TARBALL_ENDING, '').replaceAll(VERSION, '*')
}

/** Spelt as in the name of a packed file, as that is all we know of a tarball that was never installed. */
function packageOf({ package: known, kind, target }: TargetKey): string | undefined {
  const file =
    target
      .replace(TARBALL_ENDING, '')
      .split(/[\\/:]/)
      .at(-1) ?? ''
  const packed = kind === 'tarball' ? /^(.+?)-v?\d+\.\d+\.\d/.exec(file)?.[1] : undefined
  return (known ?? (kind === 'npm' ? npmName(target) : packed))?.replace(/^@(.+)\//, '$1-')
}

function versionOf({ target }: TargetKey): string | undefined {
  return valid(target.replace(TARBALL_ENDING, '').match(VERSION)?.at(-1)) ?? undefined
}

/** Of several versions, the one that `key` is an upgrade of. A spec with no version stands for the newest. */
function ofNearestVersion<Row extends PastRow>(rows: Row[], key: TargetKey): Row[] {
  const wanted = versionOf(key)
  const order = (a: string | undefined, b: string | undefined): number =>
    a && b ? compare(a, b) : Number(a === undefined) - Number(b === undefined)
  const ascending = rows.toSorted((a, b) => order(versionOf(a), versionOf(b)))
  const nearest = ascending.findLast((row) => order(versionOf(row), wanted) <= 0) ?? ascending[0]
  return nearest ? rows.filter((row) => nameOf(row) === nameOf(nearest)) : []
}

/** Of rows that asked for another profile, those that stand for this one. `auto` takes whichever works. */
function inProfile<Row extends PastRow>(rows: Row[], profile: string | undefined): Row[] {
  if (profile !== 'auto') return rows.filter(({ profileUsed }) => profileUsed === profile)
  return rows.filter(
    (row) => !rows.some((other) => other.harness === row.harness && isWorse(row.verdict, other.verdict)),
  )
}
