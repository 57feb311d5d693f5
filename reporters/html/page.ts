import { createHash } from 'node:crypto'
import type { Matrix } from '../../src/record/matrix.ts'
import type { ReportStore } from '../../src/record/store.ts'
import { verdictSchema } from '../../src/record/verdict.ts'
import { duration } from '../../src/support/wording.ts'
import { groupByCause } from '../causes.ts'
import { gridOf, totalsLine, verdictLabel } from '../grid.ts'
import { driveElements } from './details.ts'
import { dataElement, escaped } from './markup.ts'
import type { PageList } from './page-data.ts'
import { pageScript } from './page-script.ts'
import { PAGE_STYLE } from './page-style.ts'

const MAX_CAUSE_LENGTH = 160

/** One page that needs no other file and no network. */
export async function renderPage(matrix: Matrix, store: ReportStore): Promise<Buffer> {
  const script = `(${pageScript.toString()})()`
  const hash = createHash('sha256').update(script).digest('base64')
  const boxes = verdictSchema.options.map(
    (verdict) =>
      `<label class="chip ${verdict}"><input type="checkbox" name="verdict" value="${verdict}"> ${verdict} ${matrix.totals[verdict]}</label>`,
  )
  const skipped = (matrix.skipped ?? []).map(({ id, reason }) => `<li>${escaped(id)}: ${escaped(reason)}</li>`)
  const top = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>dsh-drive: ${totalsLine(matrix)}</title>
<style>${PAGE_STYLE}</style>
<main>
<h1>dsh-drive: ${totalsLine(matrix)}</h1>
<p class="quiet">${escaped(matrix.createdAt)}, in ${duration(matrix.durationMs)}, ${matrix.id}</p>
<noscript><p>This page needs JavaScript. matrix.md has the same results.</p></noscript>
<form id="filters" role="search">
<input id="search" name="search" type="search" aria-label="Search" placeholder="Search targets and messages ( / )">
<select id="cause" name="cause" aria-label="Cause"><option value="">Any cause</option></select>
${boxes.join('\n')}
</form>
<p id="count" class="quiet" role="status"></p>
<table><thead><tr id="columns"><th scope="col">Target</th></tr></thead><tbody id="lines"></tbody></table>
<button id="more" type="button" hidden>Show more</button>
${skipped.length > 0 ? `<details><summary>${skipped.length} skipped</summary><ul>${skipped.join('')}</ul></details>` : ''}
</main>
<dialog id="drive" aria-labelledby="drive-title">
<header><h2 id="drive-title"></h2><button id="close" type="button">Close</button></header>
<div id="drive-body"></div>
</dialog>
`
  const detailsIds = new Map(matrix.rows.map((row, index) => [row, `drive-${index}`]))
  return Buffer.concat([
    Buffer.from(top),
    dataElement('list', listOf(matrix, detailsIds)),
    ...(await driveElements(detailsIds, store)),
    Buffer.from(`<script>${script}</script>\n</html>\n`),
  ])
}

function listOf(matrix: Matrix, detailsIds: Map<Matrix['rows'][number], string>): PageList {
  const { columns, lines } = gridOf(matrix)
  const groups = groupByCause(matrix.rows)
  const causeOf = new Map(groups.flatMap(({ rows }, index) => rows.map((row) => [row, index])))
  return {
    columns,
    causes: groups.map(({ code, cause, harness, rows }) => ({
      text: `${code}${columns.length > 1 ? ` on ${harness}` : ''}: ${cause}`.slice(0, MAX_CAUSE_LENGTH),
      count: rows.length,
    })),
    lines: lines.map(({ name, cells }) => ({
      name,
      spec: cells.find(Boolean)?.target ?? name,
      cells: cells.map((row) =>
        row
          ? {
              verdict: row.verdict,
              label: verdictLabel(row),
              used: columns.length > 1 || row.verdict !== 'pass' ? row.used : undefined,
              code: row.verdict === 'pass' ? undefined : row.findings?.[0]?.code,
              cause: causeOf.get(row),
              summary: row.summary,
              details: detailsIds.get(row) ?? '',
            }
          : null,
      ),
    })),
  }
}
