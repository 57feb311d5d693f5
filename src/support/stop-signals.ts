import { constants } from 'node:os'
import { codeOf } from './errors.ts'

/** Ctrl-C, `kill`, and a terminal that was closed. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
export type StopSignal = (typeof STOP_SIGNALS)[number]

/** As a shell reports a program that the signal ended. */
export const exitCodeAfter = (signal: StopSignal): number => 128 + constants.signals[signal]

/** Calls `stop` where a signal would end the process before its cleanup. The result removes the handlers. */
export function onStopSignal(stop: (signal: StopSignal) => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop)
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, stop))
}

/** A reader that has had enough, such as `head`, or a closed terminal must not end the process before its cleanup. */
export function outliveClosedStreams(streams: NodeJS.EventEmitter[] = [process.stdout, process.stderr]): void {
  for (const stream of streams)
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error
    })
}
