import { relative } from 'node:path'
import { styleText } from 'node:util'
import { caseOutcome } from '../src/record/case-result.ts'
import type { Comparison } from '../src/record/compare.ts'
import { failsTheRun } from '../src/record/exit-code.ts'
import { isAsExpected, nameOf, type Matrix, type MatrixRow } from '../src/record/matrix.ts'
import type { ReportStore } from '../src/record/store.ts'
import { counted, duration, listed } from '../src/support/wording.ts'
import { groupByCause, namesOf } from './causes.ts'
import { renderColumns } from './columns.ts'
import { columnOf, gridOf, totalsLine, verdictLabel } from './grid.ts'
import { CHANGE_TITLES } from './markdown.ts'

const COLORS = { pass: 'green', fail: 'red', partial: 'yellow', unknown: 'magenta' } as const
const MAX_LINES = 30
const MAX_CAUSES = 10
const MAX_NAME_WIDTH = 48

const dim = (text: string): string => styleText('dim', text)

/** The drives that are running, on one line that is redrawn, under a line for each that has ended. */
export class Progress {
  readonly #stream: NodeJS.WriteStream
  readonly #running = new Map<string, string>()
  readonly #total: number
  #done = 0

  constructor(stream: NodeJS.WriteStream, total: number) {
    this.#stream = stream
    this.#total = total
  }

  at(drive: string, stage: string): void {
    this.#running.set(drive, stage)
    this.#draw()
  }

  ended(drive: string, row?: MatrixRow): void {
    this.#running.delete(drive)
    const count = `[${String(++this.#done).padStart(String(this.#total).length)}/${this.#total}]`
    if (!row) return this.#draw()
    const mark = styleText(isAsExpected(row) ? 'green' : COLORS[row.verdict], isAsExpected(row) ? '✓' : '✗', {
      stream: this.#stream,
    })
    const code = row.verdict !== 'pass' && row.findings?.[0] ? `, ${row.findings[0].code}` : ''
    this.#draw(`${count} ${mark} ${drive}: ${verdictLabel(row)}${code} (${duration(row.durationMs)})\n`)
  }

  close(): void {
    this.#running.clear()
    this.#draw()
  }

  #draw(finished = ''): void {
    if (!this.#stream.isTTY) return void this.#stream.write(finished)
    // With wrapping off, the terminal cuts the line whatever the width of its characters.
    const running = [...this.#running].map(([drive, stage]) => `${drive}: ${stage}`).join(', ')
    this.#stream.write(`\r\x1B[2K${finished}\x1B[?7l${running && `… ${running}`}\x1B[?7h`)
  }
}

/** A short table, then the cause and the fix of each surprise. */
export function renderSummary(matrix: Matrix, comparison?: Comparison): string {
  const surprises = matrix.rows.filter(failsTheRun)
  const groups = groupByCause(surprises)
  const explained = groups.slice(0, MAX_CAUSES).flatMap((group) => {
    const [row] = group.rows
    if (!row) return []
    const isOne = group.rows.length === 1
    const findings = row.findings?.filter(({ severity }) => severity !== 'note').slice(0, 3) ?? []
    const details = isOne
      ? [
          ...findings.flatMap(({ code, blame, message, fix }) => [`${code} (${blame}): ${message}`, `fix: ${fix}`]),
          dim(`again: ${row.reproduce}`),
        ]
      : [`${group.code}: ${group.cause}`, ...(group.fix ? [`fix: ${group.fix}`] : [])]
    const who = isOne ? nameOf(row) : `${counted(group.rows.length, 'drive')} (${listed(namesOf(group), 4)})`
    return [
      [`${styleText(COLORS[row.verdict], '✗')} ${styleText('bold', who)} on ${columnOf(row)}`, ...details].join(
        '\n    ',
      ),
    ]
  })
  const passedInstead = surprises.filter(({ verdict }) => verdict === 'pass').slice(0, MAX_CAUSES)
  const expectation =
    surprises.length > 0
      ? `${surprises.length} ${comparison ? 'regressed' : 'not as expected'}`
      : comparison
        ? 'no regression'
        : 'all as expected'
  return [
    gridText(matrix),
    casesText(matrix),
    ...explained,
    ...passedInstead.map(
      (row) =>
        `${styleText('red', '✗')} ${nameOf(row)} on ${columnOf(row)} passes, but \`expect\` is ${row.expect?.join(' or ')}`,
    ),
    groups.length > MAX_CAUSES && `and ${counted(groups.length - MAX_CAUSES, 'more cause')}`,
    matrix.skipped
      ?.slice(0, MAX_CAUSES)
      .map(({ id, reason }) => dim(`- skipped ${id}: ${reason}`))
      .join('\n'),
    comparison && renderChanges(comparison),
    `${totalsLine(matrix)} in ${duration(matrix.durationMs)}${matrix.rows.length > 0 ? `; ${expectation}` : ''}`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

export const reportLine = (store: ReportStore): string =>
  `Report: ${relative('.', store.path('matrix.md'))} and matrix.html`

export function renderChanges(comparison: Comparison): string {
  const lines = Object.entries(CHANGE_TITLES).flatMap(([kind, title]) => {
    const rows = comparison[kind as keyof Comparison].flatMap(({ before, after }) => after ?? before ?? [])
    return rows.length > 0 ? [`${title} (${rows.length}): ${listed([...new Set(rows.map(nameOf))])}`] : []
  })
  return lines.join('\n') || 'No verdict changed.'
}

/** A long grid is cut to the targets that need attention. */
function gridText(matrix: Matrix): string {
  const { columns, lines } = gridOf(matrix)
  if (lines.length === 0) return ''
  const shown =
    lines.length <= MAX_LINES
      ? lines
      : lines.filter(({ cells }) => cells.some((row) => row && failsTheRun(row))).slice(0, MAX_LINES)
  if (shown.length === 0) return ''
  const label = (row: MatrixRow | undefined): string =>
    row ? [verdictLabel(row), row.verdict !== 'pass' && row.findings?.[0]?.code].filter(Boolean).join(' ') : ''
  const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max('Target'.length, ...shown.map(({ name }) => name.length)))
  const widths = columns.map((column, index) =>
    Math.max(column.length, ...shown.map(({ cells }) => label(cells[index]).length)),
  )
  const padded = (text: string, index: number): string =>
    index === columns.length - 1 ? text : text.padEnd(widths[index] ?? 0)
  return [
    styleText('bold', ['  Target'.padEnd(nameWidth + 2), ...columns.map(padded)].join('  ')),
    ...shown.map(({ name, cells }) =>
      [
        `  ${name.padEnd(nameWidth)}`,
        ...cells.map((row, index) => styleText(COLORS[row?.verdict ?? 'pass'], padded(label(row), index))),
      ].join('  '),
    ),
    ...(shown.length < lines.length ? [dim(`  and ${counted(lines.length - shown.length, 'more target')}`)] : []),
  ].join('\n')
}

/** A long list is cut to the cases that did not pass. */
function casesText({ rows }: Matrix): string {
  const all = rows.flatMap((row) => (row.cases ?? []).map((result) => ({ row, result })))
  const shown = all.filter(({ result }) => all.length <= MAX_LINES || result.status !== 'passed').slice(0, MAX_LINES)
  if (shown.length === 0) return ''
  const lines = shown.map(({ row, result }) => [
    result.name,
    `${nameOf(row)}, ${columnOf(row)}`,
    ...[result.steps, result.totalTokens, result.changedFileCount].map(String),
    caseOutcome(result),
  ])
  return renderColumns([['Case', 'On', 'Steps', 'Tokens', 'Files', 'Result'], ...lines]).replaceAll(/^/gm, '  ')
}
