import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { BASELINE, vector } from '../bench/support.ts'
import { CLI, cli, PROJECT_ROOT } from '../support/cli.ts'

async function connect(server: { command: string; args: string[] }) {
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  await client.connect(new StdioClientTransport({ ...server, cwd: PROJECT_ROOT }))
  return client
}

test('.mcp.json starts the server', async () => {
  const client = await connect(
    JSON.parse(readFileSync(join(PROJECT_ROOT, '.mcp.json'), 'utf8')).mcpServers['dsh-drive'],
  )
  expect(client.getServerVersion()?.name).toBe('dsh-drive')
  expect((await client.listTools()).tools).toHaveLength(2)
})

test('both tools work where Node may read only the package, write nothing and start nothing', async () => {
  const client = await connect({
    command: process.execPath,
    args: ['--permission', `--allow-fs-read=${PROJECT_ROOT}`, CLI, 'mcp'],
  })
  const lint = await client.callTool({
    name: 'benchmark_manifest_lint',
    arguments: { manifestJson: vector('benchmark.json') },
  })
  expect(lint.structuredContent).toEqual(JSON.parse(vector('mcp/manifest-lint.json')))
  const address = await client.callTool({
    name: 'benchmark_report_address',
    arguments: { reportJson: vector(BASELINE) },
  })
  expect(address.structuredContent).toMatchObject(JSON.parse(vector('mcp/report-address.json')))
})

test('it outlives a line that is no message, without repeating it, and ends with its stdin', async () => {
  const { stdout, stderr, exitCode } = await cli(['mcp'], {
    input: 'hunter2\n{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n',
  })
  expect(JSON.parse(String(stdout))).toEqual({ jsonrpc: '2.0', id: 1, result: {} })
  expect(stderr).toBe('dsh-drive mcp: ignored a line that is not JSON-RPC')
  expect(exitCode).toBe(0)
})
