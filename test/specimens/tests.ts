import { toolModule } from '../support/plugins.ts'
import { writeTree } from '../support/scratch.ts'
import type { Specimens } from './specimen.ts'

const tested = (body: string, tests = '*.test.js') => ({
  npmOnly: true,
  js: toolModule('ping'),
  setUp({ cwd }) {
    writeTree(cwd, { 'ping.test.js': `import { expect, test } from 'dsh-drive/vitest'\n${body}` })
    return { target: { tests } }
  },
})
const pings = (answer: string) =>
  `test('pings', async ({ dsh }) => expect(await dsh.tool('ping')).toAnswer('${answer}'))`

export default {
  'tests-pass': { ...tested(`${pings('pong')}\ntest.todo('more')`), is: ['pass'] },
  // Its message looks like one about a variable that is not set.
  'tests-fail': { ...tested(pings('PING_TOKEN')), is: ['fail', ['test-failed', 'ping.test.js > pings: expected']] },
  'tests-do-not-load': {
    ...tested("import './gone.js'"),
    is: ['fail', ['test-failed', 'gone.js']],
    findings: [{ blame: 'target' }],
  },
  'tests-lack-a-companion': {
    ...tested(`test.use({ with: './gone' })\n${pings('pong')}`),
    is: ['unknown', ['bad-spec', 'ping.test.js could not run']],
  },
  'tests-lack-a-browser': {
    ...tested("test('opens', async ({ dsh }) => void (await dsh.page()))"),
    settings: { profile: 'web', browserBin: 'false' },
    is: ['unknown', ['machine-fault', 'false exited with code 1']],
  },
  'tests-match-nothing': { ...tested('', '*.spec.js'), is: ['unknown', ['bad-spec', '*.spec.js matches no file']] },
} satisfies Specimens
