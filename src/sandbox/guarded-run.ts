import { execa } from 'execa'
import { builtFile } from '../support/package-info.ts'
import { sweepRun } from './sweep.ts'
import { TempRoot } from './temp-root.ts'

export interface GuardedRun {
  path: string
  /** Removes it, with the sandboxes that belong to it. */
  remove(): Promise<void>
}

/**
 * A run's temp root, for a process whose signals are not ours to handle, such as a worker of the user's vitest. A shell
 * waits beside it, and sweeps the run if its stdin closes before it has been told that there is no need.
 */
export async function guardedRun(parent?: string): Promise<GuardedRun> {
  const { path } = await TempRoot.create(parent)
  const sweeper = [process.execPath, builtFile('src/sandbox/sweep-run.js'), path]
  const guard =
    process.platform === 'win32'
      ? undefined
      : execa('/bin/sh', ['-c', 'read _ || exec "$0" "$@"', ...sweeper], {
          detached: true,
          cleanup: false,
          reject: false,
          stdio: ['pipe', 'ignore', 'ignore'],
          env: { NODE_OPTIONS: undefined },
        })
  return {
    path,
    async remove() {
      await sweepRun(path)
      guard?.stdin.end('\n')
      await guard
    },
  }
}
