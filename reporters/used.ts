import { nameOf, type Matrix } from '../src/record/matrix.ts'
import { columnOf } from './grid.ts'

export const USED_HEADINGS = ['Target', 'On', 'Used']

/** How much of each plugin was used, and how to cover the rest. */
export function usedOf({ rows }: Matrix): { lines: string[][]; advice?: string } {
  const notes = rows.flatMap(({ findings = [] }) => findings.filter(({ code }) => code === 'not-exercised'))
  return {
    lines: rows.flatMap((row) => (row.used === undefined ? [] : [[nameOf(row), columnOf(row), row.used]])),
    advice: notes.length > 0 ? ADVICE : undefined,
  }
}

const ADVICE =
  'To cover what did not answer, give it a `capability` entry with real arguments. `exercise` allows more made-up calls.'
