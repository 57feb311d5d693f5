import { randomUUID } from 'node:crypto'
import { failedAddressesIn } from '../addresses.ts'
import { LATE, within } from '../live-dsh.ts'
import { placeOf } from '../load-failures.ts'
import { ProbeError } from '../probe-link.ts'
import type { CallOutcome, Turn } from '../probe/protocol.ts'
import type { MadeUp } from './arguments.ts'
import type { Call, Circumstance, TurnSeen } from './evidence.ts'
import { engineErrorOf } from './thrown.ts'
import { turnSeen, type User } from './user.ts'

const CUT_OFF_MS = 5000
const STOP_LIMIT_MS = 2000
const INVALID_COMMAND_RESULT =
  /^command "[^"]+" (?:handler must return|success \w+ must|error text must|returned unknown result)/
/** dsh's code for an error that is none of its own. */
const UNEXPECTED = /^UNKNOWN: /

export type Wanted = Pick<MadeUp, 'hasFreeText' | 'isShapeless'> & { name: string } & (
    | { kind: 'tool'; input: object }
    | { kind: 'command'; input: string }
  )

export interface Made {
  id: string
  /** Absent if the call never got as far as the tool or command. */
  seen?: Omit<Call, 'input'>
  /** Whether the session can go on. */
  isSessionWell: boolean
}

/** Makes one call in the open session, and cuts it off if it waits. */
export async function makeCall(user: User, wanted: Wanted, packageFolders: string[]): Promise<Made> {
  const repliesBefore = user.otherRequests + user.site.requestCount
  const { id, done } = begin(user, wanted)
  let turn = await within(CUT_OFF_MS, done.catch(nothingIfRefused))
  const isLate = turn === LATE
  // Before the stop, which would pass for the tool's own error.
  const outcome = await user.ask('callOutcome', { callId: id }, STOP_LIMIT_MS)
  if (turn === LATE) {
    if (user.isUp) await user.ask('cancel', null, STOP_LIMIT_MS).catch(nothingIfRefused)
    turn = undefined
  }

  const death = await user.death()
  if (death) {
    // A process with nothing left to do but wait for the call ends by itself.
    const isDrained = (await user.live.journal()).some(({ type }) => type === 'drained')
    return { id, seen: isDrained ? { ending: 'waiting' } : endingByDeath(death), isSessionWell: false }
  }
  const ended = turn && turnSeen(turn)
  const isSessionWell = user.isUp && (ended?.ending ?? 'completed') === 'completed'
  if (!outcome) return { id, seen: isLate ? { ending: 'waiting' } : undefined, isSessionWell: isSessionWell && isLate }
  if (outcome.code === 'UNKNOWN_TOOL') return { id, isSessionWell }

  const { source, ...seen } = await endingOf(outcome, user, packageFolders)
  const met: Record<Circumstance, boolean | undefined> = {
    'shapeless-input': wanted.isShapeless,
    'made-up-reply': user.otherRequests + user.site.requestCount > repliesBefore,
    'lost-connection': outcome.lostConnection,
    'made-up-lookup': source === 'lookup' && wanted.hasFreeText,
    'missing-setting': source === 'setting',
  }
  const circumstances = (Object.keys(met) as Circumstance[]).filter((it) => met[it])
  if (ended && seen.ending !== 'invalid-output' && UNEXPECTED.test(ended.detail ?? ''))
    return { id, seen: { ...ended, ending: 'turn-failed', circumstances }, isSessionWell }
  return { id, seen: seen.ending === 'answered' ? seen : { ...seen, circumstances }, isSessionWell }
}

export function endingByDeath({ detail = '', place, wasKilled }: TurnSeen): Omit<Call, 'input'> {
  const lostConnection = failedAddressesIn(detail).length > 0 || detail.includes('fetch failed')
  return {
    ending: wasKilled ? 'killed' : 'ended-dsh',
    detail,
    place,
    circumstances: lostConnection ? ['lost-connection'] : [],
  }
}

function begin(user: User, wanted: Wanted): { id: string; done: Promise<Turn | null | undefined> } {
  // The cut-off is the only limit here.
  user.live.restartClock(CUT_OFF_MS + 4 * STOP_LIMIT_MS)
  if (wanted.kind === 'command') {
    const id = randomUUID()
    return { id, done: user.live.ask('tryCommand', { line: `/${wanted.name} ${wanted.input}`.trim(), callId: id }) }
  }
  const { id } = user.script.queue(user.sessionId, wanted.name, wanted.input)
  return { id, done: user.live.ask('turn', { text: `Call the tool ${wanted.name}.`, approve: true }) }
}

async function endingOf(
  { isError, text, code, thrown, isMisrendered }: CallOutcome,
  user: User,
  packageFolders: string[],
): Promise<Omit<Call, 'input'> & { source?: string }> {
  if (isMisrendered)
    return { ending: 'invalid-output', detail: 'its `render` does not return a list of content blocks' }
  if (!isError) return { ending: 'answered' }
  const place = placeOf(thrown?.stack)
  const engineError = thrown && (await engineErrorOf(thrown, packageFolders, user.dsh.sandbox))
  if (code === 'INVALID_TOOL_OUTPUT' || (thrown && INVALID_COMMAND_RESULT.test(text)))
    return { ending: 'invalid-output', detail: text, place, source: engineError?.source }
  if (!engineError) return { ending: 'refused', detail: text, place }
  return { ...engineError, detail: thrown?.stack?.split('\n', 1)[0] ?? text, place }
}

function nothingIfRefused(error: unknown): undefined {
  if (!(error instanceof ProbeError)) throw error
  return undefined
}
