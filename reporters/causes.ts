import { nameOf, type MatrixRow } from '../src/record/matrix.ts'

export interface CauseGroup {
  code: string
  cause: string
  /** Absent where the rows' fixes differ. */
  fix?: string
  harness?: string
  rows: MatrixRow[]
}

/** The drives that did not pass, by harness and worst finding, the commonest cause first. */
export function groupByCause(rows: readonly MatrixRow[]): CauseGroup[] {
  const groups = new Map<string, CauseGroup>()
  for (const row of rows) {
    if (row.verdict === 'pass') continue
    const [worst] = row.findings ?? []
    const code = worst?.code ?? row.verdict
    const cause = worst?.cause ?? worst?.message ?? row.summary
    const key = JSON.stringify([row.harness, code, cause])
    const group = groups.get(key) ?? { code, cause, fix: worst?.fix, harness: row.harness, rows: [] }
    if (group.fix !== worst?.fix) group.fix = undefined
    group.rows.push(row)
    groups.set(key, group)
  }
  return [...groups.values()].sort((a, b) => b.rows.length - a.rows.length)
}

export const namesOf = ({ rows }: CauseGroup): string[] => [...new Set(rows.map(nameOf))]
