import type { Comparison } from '../src/record/compare.ts'
import { writeFile } from '../src/record/files.ts'
import type { Matrix } from '../src/record/matrix.ts'
import type { ReportStore } from '../src/record/store.ts'
import { renderMatrix } from './markdown.ts'

/** Writes every file of a matrix, and makes it the latest. Returns its Markdown. */
export async function publishMatrix(store: ReportStore, matrix: Matrix, comparison?: Comparison): Promise<string> {
  const markdown = renderMatrix(matrix, comparison)
  await store.saveMatrix(matrix)
  await writeFile(store.path('matrices', `${matrix.id}.md`), markdown)
  await writeFile(store.path('matrix.md'), markdown)
  return markdown
}
