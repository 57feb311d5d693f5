import type * as Vitest from 'vitest'
import { z } from 'zod'
import type { DriveMeta } from '../../reporters/drive-reporter.ts'
import { readJson } from '../support/files.ts'
import { STAGE_NAMES, type Finding, type StageName } from '../record/findings.ts'
import type { DriveRecord } from '../record/record.ts'
import { surprises, verdictOf } from '../record/verdict.ts'
import type { DriveContext } from '../stages/attempt.ts'
import { Drive, viewOf } from '../stages/drive.ts'
import type { StageView } from '../stages/results.ts'
import { reusableRecord } from '../stages/resume.ts'
import { redactorFor } from '../stages/secrets.ts'
import { driveFailsTheRun, failure, show } from './stage-test.ts'
import { jobFile, jobFileSchema, RUN_ROOT, type PlannedTest, type Stub } from './stub.ts'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const TEARDOWN_TIMEOUT_MS = 600_000

/** One `describe` with a test per stage. The stub passes in vitest, as the running copy may not be ours. */
export function defineDrive(vitest: typeof Vitest, { key, title, tests, timeoutMs }: Stub): void {
  const meta: object = { dshDriveKey: key }
  vitest.describe(title, { concurrent: false, shuffle: false, retry: 0, timeout: timeoutMs, meta }, () => {
    const stop = new AbortController()
    const abort = (): void => stop.abort()
    let selected: PlannedTest[] | undefined
    let opening: Promise<DriveTests> | undefined

    // Without handlers, Ctrl-C would kill this worker in the middle of its cleanup.
    vitest.beforeAll(() => SIGNALS.forEach((signal) => process.on(signal, abort)))
    // Not in the cleanup test, which a cancelled or filtered run skips.
    vitest.afterAll(async () => {
      abort()
      await opening?.then(
        (driveTests) => driveTests.close(),
        () => {},
      )
      SIGNALS.forEach((signal) => process.off(signal, abort))
    }, TEARDOWN_TIMEOUT_MS)

    for (const planned of tests) {
      vitest.test(planned.title, async (context) => {
        context.signal.addEventListener('abort', abort)
        const inject = vitest.inject as (name: string) => unknown
        opening ??= DriveTests.open(jobFile(z.string().parse(inject(RUN_ROOT)), key), stop.signal)
        const siblings = context.task.suite?.tasks ?? []
        // Read once, as a test that skips itself changes its mode.
        selected ??= tests.filter((_, index) => siblings[index]?.mode === 'run')
        await (await opening).run(planned, selected, selected.length === tests.length, context)
      })
    }
  })
}

class DriveTests {
  readonly #context: DriveContext
  readonly #drive: Drive
  readonly #reused: DriveRecord | undefined
  readonly #shown = new Set<string>()
  #inFlight: Promise<unknown> = Promise.resolve()

  private constructor(context: DriveContext, reused: DriveRecord | undefined) {
    this.#context = context
    this.#drive = new Drive(context)
    this.#reused = reused
  }

  static async open(file: string, signal: AbortSignal): Promise<DriveTests> {
    const { job, run } = await readJson(file, jobFileSchema)
    const context = { job, run, signal, redactor: await redactorFor(job), removals: [] }
    return new DriveTests(context, await reusableRecord(context))
  }

  async run(test: PlannedTest, selected: PlannedTest[], isWhole: boolean, context: Vitest.TestContext): Promise<void> {
    const { job, redactor } = this.#context
    const stage = test.stage === 'verdict' ? 'cleanup' : test.stage
    const view = await this.#reach(stage)
    const record = this.#reused ?? this.#drive.record
    // A run of single stages must not replace the record of a whole drive.
    if (record && isWhole && context.task.suite) {
      const dshDrive: DriveMeta = { record, reused: record === this.#reused, kept: this.#drive.kept }
      Object.assign(context.task.suite.meta, { dshDrive })
    }
    const all = record?.findings ?? this.#drive.findings
    if (test.stage === 'verdict') {
      if (!driveFailsTheRun(all, job) || surprises(all, job.settings.expect).length > 0) return
      throw failure(
        'unexpected verdict',
        `the verdict is ${verdictOf(all)}, but \`expect\` is ${job.settings.expect.join(' or ')}`,
      )
    }

    const later = selected.slice(selected.indexOf(test) + 1)
    const own = all.filter((finding) => this.#takes(finding, test, later, isWhole))
    const ofPart =
      test.part === undefined ? undefined : view.results?.find(({ name }) => redactor.line(name) === test.part)
    await show(context, job, {
      view: ofPart ? { status: ofPart.status, summary: String(ofPart.summary) } : view,
      own,
      all,
      attachments: this.#drive
        .attachments(stage)
        .filter(({ part }) => part === undefined || redactor.line(part) === test.part),
      outputOf: (finding) => record && viewOf(record, finding.stage as StageName).outputTail,
      reproduce: redactor.text(job.reproduce),
    })
  }

  async close(): Promise<void> {
    // After a timeout vitest moves on while the stage is still being stopped.
    await this.#inFlight.catch(() => {})
    await this.#drive.dispose()
  }

  async #reach(stage: StageName): Promise<StageView> {
    if (this.#reused) return viewOf(this.#reused, stage)
    const reaching = this.#inFlight.then(() => this.#drive.reach(stage))
    this.#inFlight = reaching
    return reaching
  }

  /**
   * A test reports the findings of its own stage, and those of earlier stages that no test has reported: a
   * prerequisite that was filtered out, or one that a second opinion blamed after its test had passed.
   */
  #takes(finding: Finding, test: PlannedTest, later: PlannedTest[], isWhole: boolean): boolean {
    const order = (stage: string): number => STAGE_NAMES.indexOf(stage as StageName)
    const isFor = ({ stage, part }: PlannedTest): boolean => stage === finding.stage && (finding.part ?? part) === part
    const isLeftOver =
      order(finding.stage) <= order(test.stage) && !later.some(isFor) && (isWhole || finding.part === undefined)
    const key = JSON.stringify(finding)
    if (this.#shown.has(key) || !(isFor(test) || isLeftOver)) return false
    this.#shown.add(key)
    return true
  }
}
