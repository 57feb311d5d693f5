import { compare } from 'semver'
import { isPreventedCheck } from '../src/record/baseline.ts'
import type { Break } from '../src/record/breaks.ts'
import type { Comparison } from '../src/record/compare.ts'
import type { Finding } from '../src/record/findings.ts'
import { nameOf, type MatrixRow } from '../src/record/matrix.ts'
import { counted, listed } from '../src/support/wording.ts'
import { judgedFindings } from './changes.ts'

export interface CauseGroup {
  /** The same for this cause on this harness in every run. */
  key: string
  code: string
  cause: string
  /** Absent where the rows' fixes differ. */
  fix?: string
  harness?: string
  rows: MatrixRow[]
}

/** The drives that did not pass, by harness and worst finding, the commonest cause first. */
export function groupByCause(
  rows: readonly MatrixRow[],
  findingsOf = (row: MatrixRow): Finding[] => row.findings ?? [],
): CauseGroup[] {
  const groups = new Map<string, CauseGroup>()
  for (const row of rows) {
    if (row.verdict === 'pass') continue
    const [worst] = findingsOf(row)
    const code = worst?.code ?? row.verdict
    const cause = worst?.cause ?? worst?.message ?? row.summary
    const general = withoutPackage(cause, row)
    const key = JSON.stringify([row.harness, code, general])
    const group = groups.get(key) ?? { key, code, cause, fix: worst?.fix, harness: row.harness, rows: [] }
    if (group.cause !== cause) group.cause = general
    if (group.fix !== worst?.fix) group.fix = undefined
    group.rows.push(row)
    groups.set(key, group)
  }
  const sizes = new Map([...groups.values()].map((group) => [group, namesOf(group).length]))
  return [...sizes].sort(([, a], [, b]) => b - a).map(([group]) => group)
}

/** Messages that differ only in the plugin's own name are one cause. */
function withoutPackage(cause: string, { package: name }: MatrixRow): string {
  if (name === undefined || !cause.includes(name)) return cause
  return cause.replaceAll(/(?:@[\w.-]+\/)?[\w.-]*\w/g, (word) => (word === name ? '<plugin>' : word))
}

export const namesOf = ({ rows }: Pick<CauseGroup, 'rows'>): string[] => [...new Set(rows.map(nameOf))]

export interface Release {
  harness: string
  /** Such as "12 targets are worse than on dsh 0.1.0." */
  summary: string
  causes: CauseGroup[]
}

/** What each harness is the first to break, the newest first. */
export function releasesOf(breaks: Break[]): Release[] {
  const releases = [...Map.groupBy(breaks, ({ row }) => row.harness ?? '')].map(([harness, own]) => {
    const rows = own.map(({ row }) => row)
    const count = namesOf({ rows }).length
    const earlier = listed([...new Set(own.flatMap(({ before }) => before.harness ?? []))])
    return {
      harness,
      summary: `${counted(count, 'target')} ${count === 1 ? 'is' : 'are'} worse than on dsh ${earlier}.`,
      causes: groupByCause(rows, ({ findings = [] }) => findings.filter((finding) => !isPreventedCheck(finding))),
    }
  })
  return releases.sort((a, b) => compare(b.harness, a.harness))
}

export function regressionCauses({ regressed }: Comparison): CauseGroup[] {
  return groupByCause(
    regressed.flatMap(({ after }) => after ?? []),
    judgedFindings,
  )
}

export const CAUSE_HEADINGS = ['Targets', 'dsh', 'Finding', 'Cause', 'Which']

export const causeLines = (groups: CauseGroup[]): string[][] =>
  groups.map((group) => {
    const names = namesOf(group)
    return [String(names.length), group.harness ?? '', group.code, group.cause, listed(names)]
  })
