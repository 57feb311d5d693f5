import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js'
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js'

export type ToolCall = RequestHandlerExtra<ServerRequest, ServerNotification>

const BEAT_MS = 1000

/** Awaits `work`. A client that asked for progress hears `say()` on a steady beat, as a stage can be silent for minutes. */
export async function withProgress<T>(call: ToolCall, say: () => string, work: Promise<T>): Promise<T> {
  const { _meta: { progressToken } = {}, sendNotification } = call
  if (progressToken === undefined) return work
  let progress = 0
  const beat = (): void => {
    const params = { progressToken, progress: ++progress, message: say() }
    // The client may have gone, which also cancels the call.
    sendNotification({ method: 'notifications/progress', params }).catch(() => {})
  }
  const timer = setInterval(beat, BEAT_MS)
  return work.finally(() => clearInterval(timer))
}
