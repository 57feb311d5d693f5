import { digestOf } from '../src/support/digest.ts'
import { nameOf, type Matrix } from '../src/record/matrix.ts'
import { columnOf } from './grid.ts'

/** A shields.io endpoint. */
export interface Badge {
  schemaVersion: 1
  label: string
  message: string
  color: string
}

/** Worst first. */
const COLORS = { fail: 'red', unknown: 'lightgrey', partial: 'yellow', pass: 'brightgreen' }

/** A badge for each target, by file name. */
export function badgesOf({ rows }: Pick<Matrix, 'rows'>): Map<string, Badge> {
  const badges = new Map<string, Badge>()
  for (const [name, own] of Map.groupBy(rows, nameOf)) {
    const [, color = ''] = Object.entries(COLORS).find(([worst]) => own.some(({ verdict }) => verdict === worst)) ?? []
    const only = own.length === 1 ? own[0] : undefined
    const message =
      only?.verdict ?? own.map((row) => `${columnOf(row).replace(/^dsh /, '')} ${row.verdict}`).join(' | ')
    badges.set(badgeFileOf(name), { schemaVersion: 1, label: only ? columnOf(only) : 'dsh', message, color })
  }
  return badges
}

/** It depends on the id alone, so a badge's address never changes; the digest keeps ids apart that look alike. */
export function badgeFileOf(id: string): string {
  if (/^[a-z\d][a-z\d._-]{0,99}$/.test(id)) return `${id}.json`
  const slug =
    id
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 80) ?? 'target'
  return `${slug}~${digestOf(id).slice(0, 8)}.json`
}
