import type { Comparison } from '../src/record/compare.ts'
import { writeFile, writeTinyJsonFiles } from '../src/support/files.ts'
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
  writeTinyJsonFiles(store.path('badges'), badgesOf(matrix))
  return markdown
}
