import { inspect } from 'node:util'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Redactor } from '../../src/redact/redact.ts'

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

test.for([
  [String.raw`at C:\Users\Ann O'Lee\AppData\Local\Temp\ROOT\a.js:1`, String.raw`at <testdrive-temp>\a.js:1`],
  [String.raw`{"path":"C:\\Users\\Ann Lee\\Temp\\ROOT\\a.js"}`, String.raw`{"path":"<testdrive-temp>\\a.js"}`],
  ['(file:///C:/Users/Ann%20Lee/Temp/ROOT/a.js)', '(<testdrive-temp>/a.js)'],
  ['in c:/Users/张 三/Temp/ROOT.', 'in <testdrive-temp>.'],
  [String.raw`open '\\?\D:\Temp\ROOT\a'`, String.raw`open '<testdrive-temp>\a'`],
  [String.raw`\\server\share\ROOT\a`, String.raw`<testdrive-temp>\a`],
  [String.raw`copy C:\my notes\a.js to D:\Temp\ROOT`, String.raw`copy C:\my notes\a.js to <testdrive-temp>`],
  [String.raw`C:\notes\a.js imports ..\ROOT\b.js`, String.raw`C:\notes\a.js imports <testdrive-temp>\b.js`],
])('the temp root in %s is replaced whole, and nothing else', ([text, clean]) => {
  expect(new Redactor().text(text.replace('ROOT', 'dsh-test-drive-0123456789ab'))).toBe(clean)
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

test.for([
  '{"password": "§", "user": "me"}',
  '{"apiKey":"§"}',
  '"{\\"clientSecret\\":\\"§\\"}"',
  "{ token: '§' }",
  "{ apiKey: ['§'] }",
  "'password' => '§',",
  'API_KEY = "§"',
  'const apiKey: string = "§"',
  'os.environ["SERVICE_TOKEN"] = "§"',
  'export STRIPE_KEY=§ && run',
  'password: §',
  'password = §',
  'login(user=me, password=§)',
  'Server=db;Password=§;',
  'tool --token § --verbose',
  'tool --password=§ --verbose',
  'tool --api-key "§"',
  '["--token", "§"]',
  "--header 'X-Api-Token: §'",
  'Authorization: §',
  'Authorization: Basic §',
  'curl -u me:§ localhost',
  '<password>§</password>',
  'fetch(`https://example.com/a?key=§`)',
  'user=me&password=§&next=1',
  '{"password": "§',
])('only the secret of %j is masked', (template) => {
  for (const secret of ['hunter22', 'Tr0ub4dor3', 'a8f3e91c77d04b2e', 'x9!Lm2@qq', 'dXNlcjpwYXNz']) {
    if (/[!@]/.test(secret) && template.includes('Basic')) continue
    expect(new Redactor().masked(template.replace('§', secret))).toBe(template.replace('§', '[redacted]'))
  }
})

test.for([
  ['DB_PASSWORD=swordfish', 'DB_PASSWORD=[redacted]'],
  ['DB_PASSWORD=ab4!x9#L(m2&q\nPORT=1', 'DB_PASSWORD=[redacted]\nPORT=1'],
  ['{"password": "swordfish"}', '{"password": "[redacted]"}'],
  ['{"password": "a1 \\"b\\" c2"}', '{"password": "[redacted]"}'],
  ['API_KEY = "super-secret-value"', 'API_KEY = "[redacted]"'],
  ['{"password": "Password1!"}', '{"password": "[redacted]"}'],
  ['password: 987654321,', 'password: [redacted],'],
  ['Cookie: theme=dark; sid=a1b2c3d4', 'Cookie: [redacted]'],
  ['key: "a8f3e91c77d04b2e55"', 'key: "[redacted]"'],
  [`-----BEGIN PRIVATE KEY-----\n-${'Ab1/'.repeat(16)}\n-----END PRIVATE KEY-----\n`, '[redacted]\n'],
])('%j is masked as %j', ([text, clean]) => {
  expect(new Redactor().masked(text)).toBe(clean)
})

test.for([
  'API_KEY is not set',
  'API_KEY: missing',
  'API_KEY=undefined',
  'Unexpected token: x',
  'Unexpected token: identifier',
  'Invalid password: too short',
  '--token requires an argument',
  'the Bearer header is missing',
  'WWW-Authenticate: Bearer error="invalid_token"',
  'input("Password:").strip("x1")',
  'HEX_PAT = "[0-9a-f]{1,4}"',
  'dsh-auth: ERR_PNPM_FETCH_404',
  'hashed_password = digest(p)',
  'password = sha256(salt + p).hexdigest()',
  'password = form1.password2',
  'create_user(password=password1)',
  'self._password=value',
  'secret = base64Secret',
  'token = tokens[i1]',
  'password: Optional[str] = None',
  'API_KEY=os.environ["API_KEY"]',
  'apiKey: process.env.S3_KEY,',
  'API_KEY=$OTHER_1 run --token "$T1" --password=${PW1}',
  'API_KEY=your-api-key',
  'token: ${{ secrets.NPM_TOKEN }}',
  '//example.com/:_authToken=${NPM_TOKEN}',
  'const STORAGE_KEY="settings"',
  'const CACHE_KEY = "settings_v2"',
  '{ key: "row1", max_token: 100000, credentials: "same-origin" }',
  '{ password: "Password", secret: "Keep it safe" }',
  'isHidden ? "password" : "username"',
  'log("password: " + p1 + "done", "?token="+token1+"&a")',
  'const url = (k) => `https://example.com/a?key=${k}`',
  '`postgres://${user}:${password}@db/app`',
  'ssh://deploy@example.com',
  '`Authorization: Bearer ${token}`',
  'pem.replace("-----BEGIN PRIVATE KEY-----", "")',
  '{ "next-auth": "5.0.0-beta.4", "generate-password": "^1.7.1" }',
  'PRIVATE_KEY=/run/secrets/id_ed25519',
  'docker run -u 1000:1000',
])('%j holds no secret', (text) => {
  expect(new Redactor().masked(text)).toBe(text)
})

test('a known secret is found in Base64 at any alignment, and in any encoding of a URL or a string', async () => {
  const marks = fc.string({ unit: fc.constantFrom(...' !"#%&\'()*+/:<=>?@\\~é'.split('')), minLength: 1 })
  await fc.assert(
    fc.property(marks, fc.string(), fc.string(), (middle, before, after) => {
      const secret = `QZ${middle}XJ`
      const redactor = new Redactor([secret])
      for (const alphabet of ['base64', 'base64url'] as const)
        expect(redactor.text(`a ${Buffer.from(before + secret + after).toString(alphabet)} b`)).toBe('a [redacted] b')
      const json = JSON.stringify(secret)
      const printed = [new URLSearchParams({ p: secret }), encodeURI(secret), inspect(secret), JSON.stringify(json)]
      expect(redactor.text(printed.join(' '))).not.toMatch(/QZ|XJ/)
    }),
    { seed: 1 },
  )
})

test('secrets that overlap are both masked whole', () => {
  expect(new Redactor(['abcdef', 'defghi']).text('abcdefghi')).toBe('[redacted]')
  expect(new Redactor(['test']).text(`sk-test-${'a1'.repeat(12)}`)).toBe('[redacted]')
})

test.for(['test', 'drive', 'temp', '/tmp', 'redacted'])('the secret %j leaves our labels whole', (secret) => {
  const redactor = new Redactor([secret])
  const once = redactor.text(`/tmp/dsh-test-drive-0123456789ab/a.js ${secret}`)
  expect([once, redactor.text(once)]).toEqual(Array(2).fill('<testdrive-temp>/a.js [redacted]'))
})

test("a secret that is an ordinary word leaves a record's statuses whole", () => {
  expect(new Redactor(['error']).deep({ status: 'error', reason: 'agent-error', summary: 'an error' })).toEqual({
    status: 'error',
    reason: 'agent-error',
    summary: 'an [redacted]',
  })
})

test('a word of many megabytes does not overflow the stack', () => {
  expect(new Redactor().masked(`password=${'a'.repeat(12e6)}`).slice(0, 99)).toBe('password=[redacted]')
})
