const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const

/** Turns SIGINT and SIGTERM into an abort, lets `work` clean up, and exits as a shell expects. */
export async function interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController()
  let exitCode: number | undefined
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    // A package manager passes on the signal that the terminal has already sent, so a second one means nothing new.
    process.on(signal, () => {
      exitCode ??= code
      stop.abort(new Error(`stopped by ${signal}`))
    })
  }
  try {
    await work(stop.signal)
  } catch (error) {
    if (!stop.signal.aborted) throw error
  }
  process.exitCode = exitCode ?? process.exitCode
}
