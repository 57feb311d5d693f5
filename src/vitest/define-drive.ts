import type * as Vitest from 'vitest'
import { z } from 'zod'
import { MAX_TIMEOUT_MS } from '../sandbox/process.ts'
import { onStopSignal } from '../support/stop-signals.ts'
import { DriveTests } from './drive-tests.ts'
import { jobFile, RUN_ROOT, TEARDOWN_TIMEOUT_MS, type Stub } from './stub.ts'

/** One `describe` with a test per stage. The stub passes in vitest, as the running copy may not be ours. */
export function defineDrive(vitest: typeof Vitest, { key, title, tests }: Stub): void {
  const meta: object = { dshDriveKey: key }
  vitest.describe(title, { concurrent: false, shuffle: false, retry: 0, meta }, () => {
    const stop = new AbortController()
    const abort = (): void => stop.abort()
    let removeHandlers: (() => void) | undefined
    let opening: Promise<DriveTests> | undefined

    // Without handlers, Ctrl-C would kill this worker in the middle of its cleanup.
    vitest.beforeAll(() => void (removeHandlers = onStopSignal(abort)))
    // Not in the cleanup test, which a cancelled or filtered run skips.
    vitest.afterAll(async () => {
      abort()
      await opening?.then(
        (driveTests) => driveTests.close(),
        () => {},
      )
      removeHandlers?.()
    }, TEARDOWN_TIMEOUT_MS)

    // What happens here has limits of its own, and does not count against a stage's.
    vitest.beforeEach(async (context) => {
      context.signal.addEventListener('abort', abort)
      const siblings = context.task.suite?.tasks ?? []
      const selected = tests.filter((_, index) => siblings[index]?.mode === 'run')
      const runRoot = z.string().parse((vitest.inject as (name: string) => unknown)(RUN_ROOT))
      await (opening ??= DriveTests.open(jobFile(runRoot, key), { tests, selected }, stop.signal))
    }, MAX_TIMEOUT_MS)

    for (const planned of tests)
      vitest.test(planned.title, { timeout: planned.timeoutMs }, async (context) =>
        (await opening)?.run(planned, context),
      )
  })
}
