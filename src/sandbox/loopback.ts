import { once } from 'node:events'
import type { Server } from 'node:net'
import { z } from 'zod'

/** Listens on a free port of 127.0.0.1 and returns it. */
export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return z.object({ port: z.int() }).parse(server.address()).port
}
