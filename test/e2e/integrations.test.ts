// What an MCP server is really started with. Its faults are specimens.
import { expect, test } from 'vitest'
import { writeServers } from '../specimens/integrations.ts'
import { driveTargets, HARNESSES, outcomeOf } from '../support/plugins.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const SECRET = 'hunter2-for-the-vault'

test.for(HARNESSES)('on dsh %s the record shows the real spawn, and no forwarded value', async (dsh) => {
  const cwd = writeServers(scratch())
  const env = {
    NOTES_API_KEY: { __jsExpr: "process.env.VAULT_TOKEN ?? ''" },
    SPARE: { __jsExpr: "process.env.NOT_SET ?? ''" },
  }
  const target = {
    mcp: { serverName: 'notes', command: 'node', args: ['./keyed.mjs', 'you'], env },
    forwardEnv: ['VAULT_TOKEN'],
    requiresEnv: ['NOTES_API_KEY'],
    capability: { kind: 'tool', name: 'mcp__notes__tell', expect: SECRET.slice(0, 7) },
  }
  const run = await driveTargets(cwd, { targets: [target] }, ['--dsh', dsh], { VAULT_TOKEN: SECRET })
  const [record] = run.records
  expect(outcomeOf(record)).toEqual(['pass'])
  expect(record).toMatchObject({
    target: { kind: 'path' },
    added: { tools: expect.arrayContaining(['mcp__notes__tell']) },
    stages: {
      smoke: { servers: [{ argv: ['node', `${cwd}/keyed.mjs`, 'you'], cwd: '<testdrive-temp>/workspace' }] },
      capability: { detail: 'told [redacted]' },
    },
  })
  expect(record.stages.smoke.servers[0].env).toContain('NOTES_API_KEY')
  expect(record.stages.smoke.servers[0].env).not.toContain('VAULT_TOKEN')
  expect(JSON.stringify([run.records, run.matrix, run.result.all])).not.toContain(SECRET)
})
