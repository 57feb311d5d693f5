import { expect, test } from 'vitest'
import { Redactor } from '../../src/redact/redact.ts'

const LABELS = {
  '/home/me': '~',
  '/home/me/.cache/dsh-drive': '<cache>',
  'file:///home/me/.cache/dsh-drive': '<cache>',
  '/srv/c++ (old)': '<catalogue>',
  '/app': '.',
  '/tmp': '<tmp>',
}
const redactor = new Redactor([], LABELS)

test.for([
  ['at file:///home/me/.cache/dsh-drive/a.js:1:2', 'at <cache>/a.js:1:2'],
  ['cannot open /home/me/notes.txt in /home/me.', 'cannot open ~/notes.txt in ~.'],
  ['cc -I/home/me/include -I/app/src', 'cc -I~/include -I./src'],
  ['PATH=/app/bin:/tmp/bin', 'PATH=./bin:<tmp>/bin'],
  [String.raw`"first\n/app/second"`, String.raw`"first\n./second"`],
  ['╰─▶ /home/me/.cache/dsh-\n  │   drive/a failed, or /ho me/me/b', '╰─▶ <cache>/a failed, or ~/b'],
  ['/srv/c++ (old)/plugins.txt:4', '<catalogue>/plugins.txt:4'],
  ['/tmp/dsh-test-drive-0123456789ab/tmp/a', '<testdrive-temp>/tmp/a'],
])('%s is shown as %s, also when redacted again', ([text, shown]) => {
  expect([redactor.text(text), redactor.text(shown)]).toEqual([shown, shown])
})

test.for([
  '/home/meg/a and /home/me.old/a',
  'the command /app failed',
  'github:acme/tools#main&path:/app/notes',
  'https://example.invalid/app/tmp/a',
  "import '../app/a.js'",
])('%s only looks like one of the folders', (text) => {
  expect(redactor.text(text)).toBe(text)
})

test('keys that are paths or addresses are redacted too', () => {
  const contents = { '/home/me/notes': 1, 'https://me:q1w2e3r4@example.invalid/a.git': 2, plain: 3 }
  const keys = Object.keys(redactor.deep({ contents }).contents)
  expect(keys).toEqual(['~/notes', expect.not.stringContaining('q1w2e3r4'), 'plain'])
})
