import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { FINDING_CODES, toFinding } from '../../src/record/findings.ts'
import { meetsExpectation, surprises, verdictOf } from '../../src/record/verdict.ts'

const findings = (...codes) => codes.map((code) => toFinding({ code, message: code }, 'smoke'))

test.for([
  [[], 'pass'],
  [['files-left'], 'pass'],
  [['files-left', 'unload-leak'], 'partial'],
  [['unload-leak', 'network'], 'unknown'],
  [['network', 'apply-failed', 'unload-leak'], 'fail'],
])('%j gives %s', ([codes, verdict]) => {
  expect(verdictOf(findings(...[codes].flat()))).toBe(verdict)
})

test('rules regrade a code', () => {
  expect(verdictOf([toFinding({ code: 'unload-leak', message: '' }, 'unload', { 'unload-leak': 'error' })])).toBe(
    'fail',
  )
})

test('an expected warning does not hide a new error', () => {
  const found = findings('unload-leak', 'apply-failed')
  expect(meetsExpectation(found, ['unload-leak'])).toBe(false)
  expect(surprises(found, ['unload-leak']).map(({ code }) => code)).toEqual(['apply-failed'])
})

test('when a pass will do, some test fails exactly when the verdict is unexpected', async () => {
  const codes = fc.array(fc.constantFrom(...FINDING_CODES), { maxLength: 4 })
  const expected = fc.array(fc.constantFrom('fail', 'partial', 'unknown', ...FINDING_CODES), { maxLength: 2 })
  await fc.assert(
    fc.property(codes, expected, (found, others) => {
      const wanted = ['pass', ...others]
      expect(surprises(findings(...found), wanted).length > 0).toBe(!meetsExpectation(findings(...found), wanted))
    }),
    { seed: 1, numRuns: 500 },
  )
})
