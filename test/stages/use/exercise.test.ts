import { tmpdir } from 'node:os'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { exerciseOf } from '../../../src/stages/use/exercise.ts'
import { parseSpec } from '../../../src/targets/spec.ts'
import { resolveSettings } from '../../../src/targets/target.ts'

const folder = parseSpec(tmpdir(), '/')
const stranger = parseSpec('dsh-notes', '/')
const decide = ({ spec = folder, settings = {}, catalogue, hasSecret = false, noBubblewrap }) =>
  exerciseOf(
    { spec, catalogue, ...resolveSettings(settings, '/') },
    { hasSecret, whyNotOffline: async () => noBubblewrap },
  )

const [open, offline, none] = [{ calls: 'own', offline: false }, { calls: 'own', offline: true }, { calls: 'none' }]

test.each([
  ['a local folder', {}, open],
  ['a package from npm', { spec: stranger }, offline],
  ['a repository', { spec: parseSpec('github:someone/dsh-notes', '/') }, offline],
  ['a repository on this machine', { spec: parseSpec(`git+${pathToFileURL(tmpdir()).href}`, '/') }, offline],
  ['a tarball from a URL', { spec: parseSpec('https://example.invalid/a.tgz', '/') }, offline],
  ['a folder that a catalogue lists', { catalogue: 'list.md' }, offline],
  ['a confined folder', { settings: { confine: true } }, offline],
  ['a stranger with no bubblewrap', { spec: stranger, noBubblewrap: 'it needs Linux' }, none],
  ['a folder with a secret', { hasSecret: true }, none],
  ['a stranger with a secret', { spec: stranger, hasSecret: true }, none],
  ['an MCP server', { spec: { ...folder, integration: { type: 'mcp', config: {} } } }, none],
  ['plugins together', { settings: { together: true } }, none],
  ['false', { settings: { exercise: false } }, none],
  ['true', { spec: stranger, hasSecret: true, settings: { exercise: true } }, { calls: 'all' }],
  ['a list', { hasSecret: true, settings: { exercise: ['a'] } }, { calls: 'named', names: ['a'] }],
])('%s', async (_, given, expected) => {
  expect(await decide(given)).toMatchObject(expected)
})
