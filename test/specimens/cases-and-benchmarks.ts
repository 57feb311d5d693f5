import { toolModule } from '../support/plugins.ts'
import { writeTree } from '../support/scratch.ts'
import type { Specimens } from './specimen.ts'

const given = (files, target) => ({
  npmOnly: true,
  setUp({ cwd }) {
    writeTree(cwd, Object.fromEntries(Object.entries(files).map(([name, data]) => [name, JSON.stringify(data)])))
    return { target }
  },
})
const pings = (more = {}) =>
  given(
    {
      'ping.yaml': {
        version: 1,
        turns: [{ prompt: 'Ping', steps: [{ calls: [{ name: 'ping', arguments: {} }] }, { text: 'Done' }] }],
        ...more,
      },
    },
    { cases: 'ping.yaml' },
  )

const manifest = {
  schemaVersion: 1,
  suite: { name: 'count', revision: '1' },
  target: { name: 'count', revision: '1', files: ['count.js'] },
  runner: { executable: 'node', warmup: 0, repeat: 2 },
  scorer: { version: 'dsh-benchmark-scorer/1' },
  cases: [{ id: 'one-line', argv: ['count.js'], expected: { stdoutJsonlLines: 1 } }],
}
const summary = { passRate: 1, medianLatencyNs: 1e12, stableOutput: true }
const baselineOf = (id) => ({ ...manifest, kind: 'dsh.benchmark-report', cases: [{ id, summary }] })
const counts = (lines, id = 'one-line') => ({
  files: { 'count.js': 'console.log(1);'.repeat(lines) },
  ...given(
    { 'bench.json': manifest, 'before.json': baselineOf(id) },
    { bench: { manifest: 'bench.json', baseline: 'before.json' } },
  ),
})

export default {
  'case-passes': { js: toolModule('ping'), ...pings(), is: ['pass'] },
  'case-diverges': { js: toolModule('pong'), ...pings(), is: ['fail', ['case-failed', 'diverged']] },
  'case-lacks-its-repository': {
    js: toolModule('ping'),
    ...pings({ repository: './gone', commit: 'a'.repeat(40) }),
    is: ['unknown', ['case-not-run', 'no-git']],
  },
  'benchmark-holds': { ...counts(1), is: ['pass'] },
  'benchmark-miscounts': { ...counts(2), is: ['fail', ['bench-failed', 'one-line']] },
  'benchmark-is-new': { ...counts(1, 'another'), is: ['partial', ['baseline-differs', 'not compared']] },
} satisfies Specimens
