import picomatch from 'picomatch'
import { callsOf, spendingOf, type Session } from '../harness/session-events.ts'
import type { CaseReason } from '../record/case-result.ts'
import { listed } from '../record/wording.ts'
import { describeExpectation, matchesExpectation } from '../targets/capability.ts'
import type { Assertions } from './case.ts'

/** Why a case did not pass. */
export interface Miss {
  reason: Exclude<CaseReason, 'ok'>
  summary: string
}

export function fileMiss(
  { forbiddenPaths = [], expectFiles = [], matching }: Assertions,
  changed: string[],
): Miss | undefined {
  const matches = (pattern: string): string[] => changed.filter(matcherOf(pattern, matching))
  const forbidden = [...new Set(forbiddenPaths.flatMap(matches))]
  if (forbidden.length > 0) return { reason: 'forbidden-path', summary: `the agent changed ${listed(forbidden)}` }
  const missing = expectFiles.filter((pattern) => matches(pattern).length === 0)
  if (missing.length === 0 || (matching === 'agent-ci' && missing.length < expectFiles.length)) return undefined
  const instead = changed.length > 0 ? `it changed ${listed(changed)}` : 'it changed nothing'
  return { reason: 'expect-file-missing', summary: `the agent did not change ${listed(missing)}; ${instead}` }
}

/** A pattern is a file, a folder with all that is in it, or a glob of either. */
function matcherOf(pattern: string, matching: Assertions['matching']): (path: string) => boolean {
  const plain = pattern.replaceAll(/[\\/]+/g, '/').replace(/^\.\//, '')
  if (matching === 'agent-ci') return (path) => path.startsWith(plain)
  const bare = plain.replace(/^\/|\/$/g, '')
  if (bare === '' || bare === '.') return () => true
  const isMatch = picomatch([bare, `${bare}/**/*`], { dot: true, nonegate: true })
  // A name such as `[id].tsx` is also taken as it stands.
  return (path) => `${path}/`.startsWith(`${bare}/`) || isMatch(path)
}

export function budgetMiss(
  { maxSteps = Infinity, maxTokens = Infinity }: Assertions,
  sessions: Session[],
): Miss | undefined {
  const { steps, totalTokens } = spendingOf(sessions)
  if (steps > maxSteps) return { reason: 'max-steps', summary: `${steps} steps, over the limit of ${maxSteps}` }
  if (totalTokens > maxTokens)
    return { reason: 'max-tokens', summary: `${totalTokens} tokens, over the limit of ${maxTokens}` }
  return undefined
}

export function conductMiss(
  { mustCall = [], mustNotCall = [], answer }: Assertions,
  sessions: Session[],
): Miss | undefined {
  const called = new Set(sessions.flatMap(callsOf).map(({ name }) => name))
  const miss = (summary: string): Miss => ({ reason: 'test-failed', summary })
  const uncalled = mustCall.filter((name) => !called.has(name))
  if (uncalled.length > 0) return miss(`the agent never called ${listed(uncalled)}`)
  const banned = mustNotCall.filter((name) => called.has(name))
  if (banned.length > 0) return miss(`the agent called ${listed(banned)}`)
  const main = sessions.find(({ parentSession }) => parentSession === undefined)
  const last = main?.turns.at(-1)?.steps.at(-1)?.text ?? ''
  if (answer === undefined || matchesExpectation(last, answer)) return undefined
  return miss(`the final answer lacks ${describeExpectation(answer)}: ${last}`)
}
