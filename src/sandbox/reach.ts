// The program that `unreachableOf` starts. As a child of the sandbox it has the plugin's proxy, certificates and
// confinement. It reads a JSON list of addresses, and prints those that do not answer.
import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { connect } from 'node:net'
import { json } from 'node:stream/consumers'

const LIMIT_MS = 10_000
/** A proxy that wants a login, a timeout, a rate limit, or the server's own failure. 501 only refuses our method. */
const isOutage = (status: number): boolean => [407, 408, 429].includes(status) || (status >= 500 && status !== 501)

/** What node-gyp fetches for a native build. They exist for every Node, so a mirror that lacks them is at fault. */
const NODE_HEADERS = /\/node-v[\d.]+-headers\.tar\.gz$/

async function reach(address: string): Promise<void> {
  const signal = AbortSignal.timeout(LIMIT_MS)
  if (/^https?:\/\//.test(address)) {
    const { status } = await fetch(address, { method: 'HEAD', redirect: 'manual', signal })
    if (isOutage(status) || (status >= 400 && NODE_HEADERS.test(address))) throw new Error(`HTTP ${status}`)
    return
  }
  const [, host = address, port] = /^(.+):(\d+)$/.exec(address) ?? []
  await (port === undefined ? lookup(host) : once(connect({ host, port: Number(port), signal }), 'connect'))
}

const innermost = (error: unknown): string =>
  error instanceof Error ? (error.cause ? innermost(error.cause) : error.message || error.name) : String(error)

const answers = ((await json(process.stdin)) as string[]).map((address) =>
  reach(address).then(
    () => [],
    (error: unknown) => [{ address, why: innermost(error) }],
  ),
)
// An open connection would keep us alive.
process.stdout.write(JSON.stringify((await Promise.all(answers)).flat()), () => process.exit())
