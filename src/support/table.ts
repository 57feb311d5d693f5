import stringWidth from 'string-width'

export interface TableOptions {
  /** Whether a column is set flush right, as figures are. */
  isFigures?: (column: number) => boolean
  /** A wider cell pushes the rest of its own line along, and leaves the other lines as they are. */
  maxWidth?: number
  indent?: string
}

/** Rows as plain text, aligned by the room that each cell takes in a terminal. Colours take none. */
export function renderTable(
  rows: readonly (readonly string[])[],
  { isFigures, maxWidth = Infinity, indent = '' }: TableOptions = {},
): string {
  const measured = rows.map((row) => row.map((text) => ({ text, width: stringWidth(text) })))
  const widths: number[] = []
  for (const row of measured)
    for (const [column, { width }] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, Math.min(width, maxWidth))
  const lines = measured.map((row) =>
    row.map(({ text, width }, column) => {
      const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - width))
      return isFigures?.(column) ? padding + text : text + padding
    }),
  )
  return lines.map((cells) => (indent + cells.join('  ')).trimEnd()).join('\n')
}
