import { readFileSync } from 'node:fs'
import { createServer as createHttpServer, request as send } from 'node:http'
import { createServer as createHttpsServer } from 'node:https'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { execaSync } from 'execa'
import { listenOnLoopback } from '../../src/sandbox/loopback.ts'

async function serve(server) {
  const port = await listenOnLoopback(server)
  return { server, port, url: `http://127.0.0.1:${port}/`, close: () => void server.close().closeAllConnections?.() }
}

/** It hangs up on every connection. */
export const deadServer = () => serve(createServer((socket) => socket.destroy()))

/** It answers `/NNN/...` with that status and a page of its own. */
export const statusServer = () =>
  serve(
    createHttpServer(({ url }, response) =>
      response.writeHead(Number(url.split('/')[1]) || 404).end('<html>Sign in</html>'),
    ),
  )

const forwardTo = (target: string, seen: string[]) => (request, response) => {
  seen.push(request.url)
  const { pathname, search } = new URL(request.url, target)
  const options = { method: request.method, headers: request.headers }
  const onAnswer = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))
  request.pipe(send(new URL(pathname + search, target), options, onAnswer).on('error', () => response.destroy()))
}

/** An HTTP proxy behind which every host is `target`. */
export async function proxyTo(target: string) {
  const seen: string[] = []
  return { ...(await serve(createHttpServer(forwardTo(target, seen)))), seen }
}

/** Serves `target` over TLS, with a certificate from an authority of its own. That one's is `folder/ca.pem`. */
export async function behindTls(target: string, folder: string) {
  const issue = (name, ...more) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`]
    execaSync('openssl', ['req', '-x509', ...key, '-subj', `/CN=${name}`, '-out', `${name}.pem`, ...more], {
      cwd: folder,
    })
  }
  const extensions = ['subjectAltName=IP:127.0.0.1', 'basicConstraints=CA:FALSE'].flatMap((it) => ['-addext', it])
  issue('ca')
  issue('host', '-CA', 'ca.pem', '-CAkey', 'ca.key', ...extensions)
  const [key, cert] = ['host.key', 'host.pem'].map((name) => readFileSync(join(folder, name)))
  const served = await serve(createHttpsServer({ key, cert }, forwardTo(target, [])))
  return { ...served, url: served.url.replace('http', 'https') }
}

/** A git host that lists the repository's refs, and breaks off half way through its content. */
export function failingGitHost(repository: string) {
  const uploadPack = (args, input) =>
    execaSync('git', ['upload-pack', '--stateless-rpc', ...args, repository], { input, encoding: 'buffer' }).stdout
  return serve(
    createHttpServer(async (request, response) => {
      const isListing = request.method === 'GET'
      response.writeHead(200, {
        'content-type': `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`,
      })
      if (isListing) {
        response.write('001e# service=git-upload-pack\n0000')
        return response.end(uploadPack(['--advertise-refs']))
      }
      const pack = uploadPack([], await buffer(request))
      return response.write(pack.subarray(0, pack.length / 2), () => response.destroy())
    }),
  )
}
