import { Redactor } from '../src/redact/redact.ts'

/** Rows as aligned plain text. The last column is not padded, so it can be long. */
export function renderColumns(rows: string[][]): string {
  const redactor = new Redactor()
  const cells = rows.map((row) => row.map((cell) => redactor.line(cell)))
  const widths = (cells[0] ?? []).map((_, index) =>
    cells.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0),
  )
  return cells
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}
