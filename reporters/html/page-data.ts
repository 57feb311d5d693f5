// What the page's script is given. The list is parsed at once; each drive's details only when it is opened.
import type { Finding } from '../../src/record/findings.ts'
import type { Verdict } from '../../src/record/verdict.ts'

export interface PageCell {
  verdict: Verdict
  label: string
  code?: string
  /** An index into `causes`. */
  cause?: number
  summary: string
  /** How much was used, unless the cell shows a summary that says so. */
  used?: string
  /** The id of the element that holds its `PageDetails`. */
  details: string
}

export interface PageList {
  columns: string[]
  causes: { text: string; count: number }[]
  lines: { name: string; spec: string; cells: (PageCell | null)[] }[]
}

export interface PageDetails {
  facts: [string, string][]
  findings: Finding[]
  stages: { name: string; status: string; time: string; summary: string; output: string }[]
  /** `image` is the id of the element that holds the PNG's address, or null when there was no room for it. */
  screenshots: { title: string; image: string | null }[]
}
