import { CHANNEL, messageOf, type Answer, type Request, type Response, type Routes } from '../protocol.ts'
import type { Translate } from './words.ts'

export interface Connection {
  rpc: {
    call(
      channel: string,
      endpoint: string,
      payload: unknown,
    ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
  }
}

/** Asks the other half. What it throws is fit to show. */
export type Call = <Name extends keyof Routes>(name: Name, request: Request<Name>) => Promise<Response<Name>>

export function callerThrough(connection: Connection, t: Translate): Call {
  return async <Name extends keyof Routes>(name: Name, request: Request<Name>): Promise<Response<Name>> => {
    const result = await connection.rpc.call(CHANNEL, name, request).catch((error: unknown) => {
      const cause = messageOf(error)
      throw new Error(cause.endsWith('HTTP 403') ? t('refusal.not-local') : t('refusal.unreachable', { cause }))
    })
    if (!result.ok) throw new Error(result.error.message)
    const answer = result.value as Answer<Response<Name>>
    if ('problem' in answer) throw new Error(answer.code ? t(`refusal.${answer.code}`) : answer.problem)
    return answer.value
  }
}
