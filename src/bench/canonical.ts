import { createHash } from 'node:crypto'

export function sha256(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex')
}

/** The spelling in which documents are stored and hashed. */
export function prettyJson(value: unknown): string {
  return `${JSON.stringify(value, sortKeys, 2)}\n`
}

export function compactJson(value: unknown): string {
  return JSON.stringify(value, sortKeys)
}

/** JavaScript then moves index keys such as "9" to the front. That is the format's order, though not RFC 8785's. */
function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
