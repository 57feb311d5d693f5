import type { BootEnding, BootEvidence } from '../../harness/boot.ts'
import type { Control } from '../../harness/control.ts'
import { rowLabel } from '../../harness/dump.ts'
import { EXIT_GRACE_MS } from '../../harness/live-dsh.ts'
import { causeOfDeath } from '../../harness/load-failures.ts'
import type { Fault } from '../../record/findings.ts'
import { duration, listed } from '../../support/wording.ts'
import { placeIn } from './row-faults.ts'

/** Node's exit code when nothing is left to run and a top-level await never settled. */
const UNSETTLED_AWAIT = 13

export function crashFault({ result, journal }: Pick<BootEnding, 'result' | 'journal'>): Fault {
  const { message, stack } = causeOfDeath(result, journal)
  return { code: 'boot-crashed', message: message + placeIn(stack, message), cause: message }
}

/** A dsh that died or never finished, with no failed row to explain it. */
export function stoppedFault(
  { died, timedOut, started, snapshot, journal, call }: BootEvidence,
  packages: string,
  limitMs: number,
): Fault | undefined {
  const loading = listed(
    (snapshot?.rows ?? [])
      .filter(({ state, name }) => state === 'loading' && !name.startsWith('cordis:'))
      .map(rowLabel),
  )
  const drained =
    died?.exitCode === UNSETTLED_AWAIT || (died?.exitCode === 0 && journal.some(({ type }) => type === 'drained'))
  if (died && !drained) return crashFault({ result: died, journal })
  if (!died && !timedOut) return undefined
  const limit = died ? 'and has nothing left to wait for' : `within ${duration(limitMs)}`
  if (started && !loading) {
    const where = call && !call.result ? `; the call to ${call.name} never returned` : ''
    return { code: 'turn-failed', message: `the turn did not end ${limit}${where}`, cause: 'the turn does not end' }
  }
  const message = loading
    ? `row ${loading} did not finish loading ${limit}`
    : `dsh did not finish starting with ${packages} ${limit}`
  return { code: 'boot-hung', message, cause: 'it does not finish loading' }
}

/** What is wrong with the way that dsh ended after a turn that completed. */
export function exitFaults(ending: BootEnding, control: Control): Fault[] {
  const { kind, result, journal } = ending
  if (!control.exitsCleanly || kind === 'died' || kind === 'killed') return []
  const survivors = result.survivors.map(
    ({ command, ports }) => `\`${command}\`${ports.length > 0 ? ` (listening on port ${ports.join(', ')})` : ''}`,
  )
  if (kind === 'lingered') {
    const resources = journal.findLast((entry) => entry.type === 'lingering')?.resources ?? []
    const holders = [...new Set(resources.map((name) => RESOURCE_NAMES[name]))].filter((name) => name !== undefined)
    const held = holders.length > 0 ? `; still open: ${holders.join(', ')}` : ''
    return [
      {
        code: 'unclean-exit',
        message: `the turn completed, but dsh did not exit within ${duration(EXIT_GRACE_MS)}${held}`,
        cause: 'dsh does not exit',
      },
    ]
  }
  if (result.exitCode !== 0)
    return [{ code: 'unclean-exit', message: `the turn completed, but on its way out ${crashFault(ending).message}` }]
  if (survivors.length === 0) return []
  return [
    {
      code: 'unclean-exit',
      message: `still running after dsh's exit: ${listed(survivors, 3)}`,
      cause: 'a child process outlives dsh',
    },
  ]
}

/** Node's names for what keeps a process alive. The pipes of our own making are left out. */
const RESOURCE_NAMES: Record<string, string> = {
  Timeout: 'a timer',
  Immediate: 'a loop of immediates',
  TCPServerWrap: 'a listening port',
  TCPSocketWrap: 'a connection',
  UDPWrap: 'a UDP socket',
  ProcessWrap: 'a child process',
  FSEventWrap: 'a file watcher',
  StatWatcher: 'a file watcher',
  MessagePort: 'a worker',
}
