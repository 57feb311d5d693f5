import { expect, test } from 'vitest'
import { uncountedMiss } from '../../src/cases/assertions.ts'
import { sessionMiss } from '../../src/cases/session-miss.ts'

const step = (tokens) => ({
  calls: [],
  usage: tokens === undefined ? undefined : { inputTokens: tokens, outputTokens: 0 },
})
const TIMED_OUT = 'the session did not end within 20 s'

test.for([
  ['real', [5, 5], undefined],
  ['real', [5, undefined], 'service-unavailable'],
  ['replay', [5, undefined], undefined],
  ['replay', [0, 0], 'service-unavailable'],
])('maxTokens in a %s run whose steps count %j gives %s', ([model, tokens, reason]) => {
  const sessions = [{ turns: [{ outcome: 'completed', steps: tokens.map(step) }] }]
  expect(uncountedMiss({ model, assertions: { maxTokens: 99 } }, sessions)?.reason).toBe(reason)
  expect(uncountedMiss({ model, assertions: {} }, sessions)).toBeUndefined()
})

test.for([
  ['MISSING_CREDENTIAL: no key', 0, 'service-unavailable', true],
  ['RATE_LIMIT: slow down', 0, 'service-unavailable', false],
  [TIMED_OUT, 0, 'service-unavailable', false],
  [TIMED_OUT, 3, 'agent-error', false],
])('a real run that ends in "%s" after %i replies gives %s', ([problem, replies, reason, asksForKey]) => {
  const sessions = [{ stepCount: replies + 1, turns: [{ steps: Array.from({ length: replies }, () => step(5)) }] }]
  const miss = sessionMiss({ assertions: {} }, { sessions, problem, timedOut: problem === TIMED_OUT })
  expect([miss.reason, miss.summary.includes('DEEPSEEK_API_KEY')]).toEqual([reason, asksForKey])
})
