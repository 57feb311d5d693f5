import { createServer as createHttpServer } from 'node:http'
import { createServer } from 'node:net'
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
