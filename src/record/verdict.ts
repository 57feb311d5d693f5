import { z } from 'zod'
import type { Finding, Severity } from './findings.ts'

export const verdictSchema = z.enum(['pass', 'fail', 'partial', 'unknown'])
export type Verdict = z.infer<typeof verdictSchema>

const VERDICTS = { error: 'fail', unknown: 'unknown', warn: 'partial', note: 'pass' } as const
const WORST_FIRST: Severity[] = ['error', 'unknown', 'warn', 'note']

/** The findings from worst to mildest; among equals, in the order found. */
export function worstFirst<T extends Pick<Finding, 'severity'>>(findings: readonly T[]): T[] {
  return findings.toSorted((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity))
}

/** The only way to reach a verdict. */
export function verdictOf(findings: readonly Pick<Finding, 'severity'>[]): Verdict {
  return VERDICTS[worstFirst(findings)[0]?.severity ?? 'note']
}

const RANK = { pass: 0, partial: 1, fail: 2 }

/** A worse verdict than before. `unknown` on either side is never one. */
export function isWorse(after: Verdict, before: Verdict): boolean {
  return after !== 'unknown' && before !== 'unknown' && RANK[after] > RANK[before]
}

/**
 * Whether a drive went as `expect` says. Its entries are alternatives. A finding code stands for
 * "this was found, and nothing worse", so that a known warning never hides a new error.
 */
export function meetsExpectation(findings: readonly Finding[], expect: readonly string[]): boolean {
  const verdict = verdictOf(findings)
  return (
    expect.includes(verdict) ||
    findings.some(({ code, severity }) => expect.includes(code) && VERDICTS[severity] === verdict)
  )
}

/** The findings that make the verdict unexpected: each would do so if it were the only one. */
export function surprises(findings: readonly Finding[], expect: readonly string[]): Finding[] {
  if (meetsExpectation(findings, expect)) return []
  return findings.filter((finding) => finding.severity !== 'note' && !meetsExpectation([finding], expect))
}
