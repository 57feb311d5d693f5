import { createHash } from 'node:crypto'

/** A short name for JSON data, for cache keys and file names. */
export function digestOf(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 24)
}
