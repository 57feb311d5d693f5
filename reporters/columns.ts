import { Redactor } from '../src/redact/redact.ts'
import { renderTable, type TableOptions } from '../src/support/table.ts'

/** A table of text that is not ours: each cell is redacted, and made one line. */
export function renderColumns(rows: string[][], options?: TableOptions): string {
  const redactor = new Redactor()
  return renderTable(
    rows.map((row) => row.map((cell) => redactor.line(cell))),
    options,
  )
}
