import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { DEFAULT_REQUEST_TIMEOUT_MSEC } from '@modelcontextprotocol/sdk/shared/protocol.js'
import { expect, onTestFinished, test } from 'vitest'
import { briefOf } from '../../src/mcp/brief.ts'
import { registerJobTools } from '../../src/mcp/job-tools.ts'
import { madeUpMatrix, madeUpRow } from '../support/records.ts'

/** A client of job tools whose drives run until they are cancelled. */
async function endlessDrives() {
  const server = new McpServer({ name: 'test', version: '1' })
  registerJobTools(server, (_, signal) => ({
    result: new Promise((_resolve, reject) => signal.addEventListener('abort', reject)),
    latestLine: () => 'installing',
  }))
  const [near, far] = InMemoryTransport.createLinkedPair()
  const client = new Client({ name: 'test', version: '1' })
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  return { client, call: (name, args) => client.callTool({ name, arguments: args }) }
}
const refusal = (words) => ({ isError: true, content: [{ type: 'text', text: expect.stringContaining(words) }] })

test("a wait ends before a client's default timeout, and leaves the job running", async () => {
  const { client, call } = await endlessDrives()
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'drive_result')
  expect(inputSchema.properties.waitSeconds.maximum * 1000).toBeLessThan(DEFAULT_REQUEST_TIMEOUT_MSEC)
  const { jobId } = (await call('drive_start', { target: 'a' })).structuredContent
  const impatient = client.callTool({ name: 'drive_result', arguments: { jobId } }, undefined, { timeout: 20 })
  await expect(impatient).rejects.toThrow('timed out')
  const { structuredContent, content } = await call('drive_result', { jobId, waitSeconds: 0.02 })
  expect(structuredContent).toMatchObject({ status: 'running', progress: 'installing' })
  expect(JSON.parse(content[0].text)).toEqual(structuredContent)
})

test('a fifth drive is refused until one has ended, and so is an unknown job', async () => {
  const { call } = await endlessDrives()
  const start = () => call('drive_start', { target: 'a' })
  const [{ structuredContent: first }] = await Promise.all([start(), start(), start(), start()])
  expect(await start()).toEqual(refusal(first.jobId))
  await call('drive_cancel', { jobId: first.jobId })
  expect((await start()).structuredContent.status).toBe('running')
  expect(await call('drive_result', { jobId: 'job_0' })).toEqual(refusal('no such job'))
})

test('the brief of a large matrix is short, and has the faults first', () => {
  const faults = Array.from({ length: 7 }, (_, index) => ({ code: 'apply-failed', message: `row ${index}` }))
  const passes = Array.from({ length: 200 }, (_, index) => madeUpRow(`fine-${index}`))
  const brief = briefOf(madeUpMatrix([...passes, madeUpRow('broken', faults)]))
  expect(brief).toMatchObject({ totals: '200 pass, 1 fail', moreDrives: 196 })
  expect(brief.drives[0]).toMatchObject({ target: 'broken', findings: { length: 3 }, moreFindings: 4 })
  expect(JSON.stringify(brief).length).toBeLessThan(2500)
})
