import { readdir, readFile } from 'node:fs/promises'
import pLimit from 'p-limit'
import type { Comparison } from '../src/record/compare.ts'
import { FILES_AT_ONCE, writeFile } from '../src/support/files.ts'
import type { Matrix } from '../src/record/matrix.ts'
import type { ReportStore } from '../src/record/store.ts'
import { badgesOf } from './badges.ts'
import { renderPage } from './html/page.ts'
import { renderMatrix } from './markdown.ts'

/** Writes every file of a matrix, and makes it the latest. Returns its Markdown. */
export async function publishMatrix(store: ReportStore, matrix: Matrix, comparison?: Comparison): Promise<string> {
  const markdown = renderMatrix(matrix, comparison)
  await store.saveMatrix(matrix)
  // These can be made again from the matrix and its records.
  const derived = { durable: false }
  await writeFile(store.path('matrices', `${matrix.id}.md`), markdown, derived)
  await writeFile(store.path('matrix.md'), markdown, derived)
  await writeFile(store.path('matrix.html'), await renderPage(matrix, store), derived)
  await writeBadges(store, matrix)
  return markdown
}

/** Most badges are as they were, and reading one costs a fraction of replacing it. */
async function writeBadges(store: ReportStore, matrix: Matrix): Promise<void> {
  const present = new Set(await readdir(store.path('badges')).catch(() => []))
  await pLimit(FILES_AT_ONCE).map(badgesOf(matrix), async ([name, badge]) => {
    const [path, text] = [store.path('badges', name), `${JSON.stringify(badge, null, 2)}\n`]
    if (present.has(name) && (await readFile(path, 'utf8').catch(() => '')) === text) return
    await writeFile(path, text, { durable: false })
  })
}
