import { exitCodeAfter, onStopSignal } from '../support/stop-signals.ts'

/** Turns a stop signal into an abort, lets `work` clean up, and exits as a shell expects. */
export async function interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController()
  let exitCode: number | undefined
  // A package manager passes on the signal that the terminal has already sent, so a second one means nothing new.
  onStopSignal((signal) => {
    exitCode ??= exitCodeAfter(signal)
    stop.abort(new Error(`stopped by ${signal}`))
  })
  try {
    await work(stop.signal)
  } catch (error) {
    if (!stop.signal.aborted) throw error
  }
  process.exitCode = exitCode ?? process.exitCode
}
