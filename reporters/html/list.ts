// The grid as the page's script gets it.
import type { MatrixRow } from '../../src/record/matrix.ts'
import { digestOf } from '../../src/support/digest.ts'
import { namesOf, type CauseGroup, type Release } from '../causes.ts'
import { verdictLabel, type Grid } from '../grid.ts'
import { day, packageText, sinceText } from '../history.ts'
import type { PageCell, PageList } from './page-data.ts'

const MAX_CAUSE_LENGTH = 160

export const causeKeyOf = ({ key, code }: CauseGroup): string => `${code}-${digestOf(key).slice(0, 8)}`

/** Two columns can have one heading. */
export const columnsOf = ({ columns }: Grid): PageList['columns'] =>
  columns.map((title, index) => ({
    key: title.replace(/^dsh /, '') + (columns.indexOf(title) === index ? '' : ` ${index + 1}`),
    title,
  }))

export function listOf(
  grid: Grid,
  groups: CauseGroup[],
  releases: Release[],
  detailsIds: Map<MatrixRow, string>,
): PageList {
  const causes: PageList['causes'] = []
  const places = new Map<string, number>()
  const placesByRow = (some: CauseGroup[]): Map<MatrixRow, number> =>
    new Map(
      some.flatMap((group) => {
        const { code, cause, harness, rows } = group
        const key = causeKeyOf(group)
        const text = `${code}${grid.columns.length > 1 ? ` on ${harness}` : ''}: ${cause}`.slice(0, MAX_CAUSE_LENGTH)
        const place = places.get(key) ?? causes.push({ key, text: `${namesOf(group).length} × ${text}` }) - 1
        places.set(key, place)
        return rows.map((row) => [row, place])
      }),
    )
  const causeOf = placesByRow(groups)
  const worseBy = placesByRow(releases.flatMap((release) => release.causes))

  const cellOf = (row: MatrixRow): PageCell => ({
    verdict: row.verdict,
    label: verdictLabel(row),
    notes: (row.verdict === 'pass' && row.findings?.length) || undefined,
    codes: [...new Set(row.findings?.map(({ code }) => code))],
    cause: causeOf.get(row),
    worse: worseBy.get(row),
    summary: row.summary,
    used: row.used,
    since: row.since && sinceText(row) && day(row.since.date) + (row.since.change ? '' : ' or earlier'),
    details: detailsIds.get(row) ?? '',
  })
  const lines = grid.lines.map(({ name, cells }) => {
    const rows = cells.filter((row) => row !== undefined)
    const latest = rows.flatMap(({ date }) => date ?? []).sort()
    return {
      name,
      spec: rows[0]?.target ?? name,
      tested: [...new Set(rows.map(packageText))].filter(Boolean).join(' / '),
      day: day(latest.at(-1) ?? ''),
      cells: cells.map((row) => (row ? cellOf(row) : null)),
    }
  })
  return { columns: columnsOf(grid), causes, lines }
}
