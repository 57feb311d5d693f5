import { expect, onTestFinished, test } from 'vitest'
import { isPortFree, unreachableOf, whyNoSpace } from '../../src/sandbox/machine.ts'
import { withSandbox } from '../../src/sandbox/sandbox.ts'
import { scratchFolders } from '../support/scratch.ts'
import { deadServer, statusServer } from '../support/servers.ts'

const scratch = scratchFolders()

test('a folder with room has no complaint', async () => expect(await whyNoSpace(scratch())).toBeUndefined())

test('a port is free once its server has gone', async () => {
  const { port, close } = await deadServer()
  expect(await isPortFree(port)).toBe(false)
  close()
  await expect.poll(() => isPortFree(port)).toBe(true)
})

test('a server that answers is reachable, unless it fails or lacks the headers of Node', async () => {
  const [{ url, port, close }, dead] = [await statusServer(), await deadServer()]
  onTestFinished(() => (close(), dead.close()))
  const headers = `${url}404/node-v24.1.0-headers.tar.gz`
  const addresses = [`${url}404/`, `${url}503/`, `127.0.0.1:${port}`, dead.url, headers]
  expect(await withSandbox({}, (sandbox) => unreachableOf(addresses, sandbox))).toEqual([
    { address: `${url}503/`, why: 'HTTP 503' },
    { address: dead.url, why: expect.any(String) },
    { address: headers, why: 'HTTP 404' },
  ])
})
