import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Redactor } from '../../src/record/redact.ts'

test.for([
  ['https://me:hunter22@example.com/a', 'https://[redacted]@example.com/a'],
  ['Authorization: Bearer abc.def.ghi', 'Authorization: Bearer [redacted]'],
  ['http://127.0.0.1:1/?token=abc123&x=1', 'http://127.0.0.1:1/?token=[redacted]&x=1'],
  ['//example.com/:_authToken=abc123', '//example.com/:_authToken=[redacted]'],
  [`key sk-${'a'.repeat(24)}.`, 'key [redacted].'],
  ['at file:///tmp/dsh-test-drive-0123456789ab/home/a.js:1', 'at <testdrive-temp>/home/a.js:1'],
  ['\u001B[31mred\u001B[0m\u0000', 'red'],
  ['git+ssh://git@example.com/a @scope/pkg@1.0.0', 'git+ssh://git@example.com/a @scope/pkg@1.0.0'],
])('%j becomes %j', ([text, clean]) => {
  expect(new Redactor().text(text)).toBe(clean)
})

test('a known secret is found however a program spells it', () => {
  const secret = 'p@ss "word"/9'
  const spellings = [secret, JSON.stringify(secret), encodeURIComponent(secret), btoa(secret)].join(' ')
  expect(new Redactor([secret]).text(spellings)).toBe('[redacted] "[redacted]" [redacted] [redacted]')
})

test('a tail keeps to its cap and shows no part of a secret, wherever it is cut', async () => {
  const secret = 'QZXQZXQZXQZXQZX'
  await fc.assert(
    fc.property(fc.nat(60), fc.nat(10), (cap, after) => {
      const tail = new Redactor([secret]).tail(`日本語 ${secret} ${'é'.repeat(after)}`, cap)
      expect(Buffer.byteLength(tail)).toBeLessThanOrEqual(cap)
      expect(tail).not.toMatch(/[QZX\uFFFD]/)
    }),
    { seed: 1 },
  )
})
