import { registerConsoleShortcuts, type Vitest } from 'vitest/node'
import { exitCodeAfter, outliveClosedStreams, STOP_SIGNALS } from '../support/stop-signals.ts'

const CTRL_C = '\x03'

/** vitest sets the exit code, and adds signal handlers that exit before any cleanup. Neither is a library's to keep. */
export function snapshotProcess(): { signals: () => void; exitCode: () => void } {
  const before = new Set(STOP_SIGNALS.flatMap((signal) => process.listeners(signal)))
  const { exitCode } = process
  return {
    signals: () =>
      STOP_SIGNALS.forEach((signal) =>
        process.listeners(signal).forEach((listener) => before.has(listener) || process.off(signal, listener)),
      ),
    exitCode: () => void (process.exitCode = exitCode),
  }
}

/** Gives the terminal's keys to watch mode until the signal aborts. On `q` or Ctrl-C vitest ends the process itself. */
export async function untilStopped(vitest: Vitest, signal: AbortSignal | undefined): Promise<void> {
  const { stdin, stdout } = process
  const release = stdin.isTTY ? registerConsoleShortcuts(vitest, stdin, stdout) : undefined
  // Here Ctrl-C is a key and no signal, and vitest would exit with the 1 of the run that it cancels.
  const onKey = (key: string | undefined): void => {
    if (key === CTRL_C) process.once('exit', () => (process.exitCode = exitCodeAfter('SIGINT')))
  }
  if (release) outliveClosedStreams([stdin.on('keypress', onKey)])
  await new Promise<void>((resolve) => {
    if (signal?.aborted) resolve()
    signal?.addEventListener('abort', () => resolve())
  })
  if (release) stdin.off('keypress', onKey)
  release?.()
}
