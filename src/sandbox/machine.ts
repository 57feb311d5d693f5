// Questions for the machine itself. What a plugin prints about the disk or the network proves nothing.
import { once } from 'node:events'
import { rm, statfs } from 'node:fs/promises'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { z } from 'zod'
import { messageOf } from '../support/errors.ts'
import { writeFile } from '../support/files.ts'
import { builtFile, PACKAGE_ROOT } from '../support/package-info.ts'
import type { Sandbox } from './sandbox.ts'

/** A drive of the smallest plugin writes a few megabytes. */
const LEAST_FREE = { bytes: 32 * 2 ** 20, files: 1000 }
const MAX_ADDRESSES = 5

/** Why a drive has no room to work in `folder`, or nothing if it has. */
export async function whyNoSpace(folder: string): Promise<string | undefined> {
  const { bavail, bsize, files, ffree } = await statfs(folder)
  const free = bavail * bsize
  if (free < LEAST_FREE.bytes) return `the temp folder has only ${Math.round(free / 1024)} KB free`
  // Some file systems have no limit, and report none free.
  if (files > 0 && ffree < LEAST_FREE.files) return `the temp folder has room for only ${ffree} more files`
  // A quota shows only in a write.
  const trial = join(folder, `space-${crypto.randomUUID()}`)
  return writeFile(trial, Buffer.alloc(2 ** 16), { durable: false })
    .then(
      () => undefined,
      (error: unknown) => `the temp folder cannot be written: ${messageOf(error)}`,
    )
    .finally(() => rm(trial, { force: true }))
}

export async function isPortFree(port: number): Promise<boolean> {
  const server = createServer()
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
    await once(server.close(), 'close')
    return true
  } catch {
    return false
  }
}

export const unreachableSchema = z.array(z.object({ address: z.string(), why: z.string() }))
export type Unreachable = z.infer<typeof unreachableSchema>

/** Those of the addresses (URLs, names, or `host:port`) that do not answer a child of this sandbox. */
export async function unreachableOf(addresses: string[], sandbox: Sandbox): Promise<Unreachable> {
  if (addresses.length === 0) return []
  const program = builtFile('src/sandbox/reach.js')
  sandbox.options.readable?.push(program, join(PACKAGE_ROOT, 'package.json'))
  const { stdout } = await sandbox.run([process.execPath, program], {
    input: JSON.stringify([...new Set(addresses)].slice(0, MAX_ADDRESSES)),
    env: { NODE_USE_ENV_PROXY: '1', NODE_OPTIONS: undefined },
    timeoutMs: 60_000,
    // A dsh may be up in this sandbox, and its processes are not this child's.
    sandboxRoot: undefined,
  })
  return unreachableSchema.parse(JSON.parse(stdout))
}
