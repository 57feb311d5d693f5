import { basename, join } from 'node:path'
import { writeFile } from '../support/files.ts'
import { isError, severityOf, type StageName } from '../record/findings.ts'
import { newId, type DriveRecord, type Stages } from '../record/record.ts'
import { screenshotPath } from '../record/store.ts'
import { verdictOf } from '../record/verdict.ts'
import { Attempt, type DriveContext } from './attempt.ts'
import { findingsOf, recordOf, stageResultOf, type StageView } from './results.ts'
import type { Again } from './reviews/review.ts'
import { REVIEWS } from './reviews/reviews.ts'
import type { Attachment } from './stage.ts'
import { stagesOf } from './stages.ts'

/** One job from its first stage to its record, over as many attempts as it takes to be sure. */
export class Drive {
  readonly #context: DriveContext
  readonly #run = { runId: newId('tdr'), startedAt: new Date().toISOString() }
  readonly #attempts = new Set<Attempt>()
  #current: Attempt | undefined
  #finished: Promise<DriveRecord> | undefined
  /** Set once the drive is over. */
  record: DriveRecord | undefined
  /** The sandbox that `keepTempDirs` kept. */
  kept: string | undefined

  constructor(context: DriveContext) {
    this.#context = context
  }

  /**
   * Runs a stage and those before it. A fault ends the whole drive at once: a second opinion may withdraw it,
   * and whether it is expected depends on the verdict.
   */
  async reach(stage: StageName): Promise<StageView> {
    if (!this.#finished && stage !== 'cleanup') {
      const attempt = await (await this.#attempt()).runThrough(stage)
      const onlyNotes =
        verdictOf(findingsOf(attempt)) === 'pass' && attempt.faults.every((fault) => severityOf(fault) === 'note')
      if (onlyNotes) return stageResultOf(attempt, stage)
    }
    return viewOf(await this.finish(), stage)
  }

  get findings(): NonNullable<DriveRecord['findings']> {
    return this.record?.findings ?? (this.#current ? findingsOf(this.#current) : [])
  }

  attachments(stage: StageName): Attachment[] {
    const { redactor } = this.#context
    const attachments = this.#current?.outcomes.get(stage)?.attachments ?? []
    return attachments.map(({ title, body, ...rest }) => ({
      ...rest,
      title: redactor.line(title),
      body: typeof body === 'string' ? redactor.text(body) : body,
    }))
  }

  async finish(): Promise<DriveRecord> {
    this.#finished ??= this.#finish()
    return this.#finished
  }

  /** Ends every process and removes every sandbox, however far the drive got. */
  async dispose(except?: Attempt): Promise<void> {
    for (const attempt of this.#attempts) {
      await attempt.sandbox.endProcesses()
      if (attempt !== except) this.#remove(attempt)
    }
  }

  async #attempt(): Promise<Attempt> {
    this.#current ??= await this.#track(Attempt.create(this.#context, stagesOf(this.#context.job), {}))
    return this.#current
  }

  async #track(creation: Promise<Attempt>): Promise<Attempt> {
    const attempt = await creation
    this.#attempts.add(attempt)
    return attempt
  }

  #remove(attempt: Attempt): void {
    if (this.#attempts.delete(attempt)) this.#context.removals.push(attempt.sandbox.root.remove())
  }

  readonly #again: Again = async (from, changes, { last, experiment = false } = {}) => {
    const stages = stagesOf(this.#context.job).filter(({ applies }) => !experiment || !applies)
    const attempt = await this.#track(Attempt.create(this.#context, stages, { ...from.variation, ...changes }))
    await attempt.runThrough(last)
    if (experiment) this.#remove(attempt)
    this.#context.signal.throwIfAborted()
    return attempt
  }

  async #finish(): Promise<DriveRecord> {
    const { job, run, signal } = this.#context
    let attempt = await (await this.#attempt()).runThrough()
    try {
      attempt = await this.#withRetries(await this.#reviewed(attempt))
      signal.throwIfAborted()
    } catch (error) {
      if (!signal.aborted) throw error
      // A fault that had no second opinion is no verdict.
      const [stage = 'install'] = attempt.faults.map((fault) => fault.stage)
      attempt.reviseFaults(() => [])
      attempt.addFault(stage, { code: 'interrupted', message: `the drive was stopped during ${stage}` })
    }
    this.#current = attempt

    const keeps = job.settings.keepTempDirs && !signal.aborted && verdictOf(findingsOf(attempt)) !== 'pass'
    await this.dispose(keeps ? attempt : undefined)
    if (keeps) {
      await attempt.sandbox.root.keep()
      this.#attempts.delete(attempt)
      this.kept = attempt.sandbox.root.path
    }
    const record = await recordOf(attempt, this.#run, this.#cleanupResult())
    const [screenshot] = this.attachments('client')
    if (screenshot && record.stages.client) {
      record.stages.client.screenshot = screenshotPath(this.#run.runId)
      await writeFile(join(run.out, record.stages.client.screenshot), screenshot.body)
    }
    this.record = record
    return record
  }

  async #reviewed(first: Attempt): Promise<Attempt> {
    let attempt = first
    for (const review of REVIEWS) {
      this.#context.signal.throwIfAborted()
      if (attempt.faults.length > 0) attempt = await review(attempt, this.#again)
    }
    return attempt
  }

  async #withRetries(first: Attempt): Promise<Attempt> {
    const verdict = (attempt: Attempt): string => verdictOf(findingsOf(attempt))
    for (let retry = 1; retry <= this.#context.job.settings.retries && verdict(first) === 'fail'; retry++) {
      const attempt = await this.#reviewed(await this.#again(first, { placeholders: undefined, specs: undefined }))
      // A retry that could not be judged takes nothing back.
      if (verdict(attempt) === 'fail' || verdict(attempt) === 'unknown') continue
      const fault = first.faults.find(isError) ?? first.faults[0]
      attempt.addFault(fault?.stage ?? 'smoke', {
        code: 'flaky',
        message: `${verdict(attempt)} on retry ${retry}, after ${fault?.code}: ${fault?.message}`,
      })
      return attempt
    }
    return first
  }

  #cleanupResult(): Stages['cleanup'] {
    if (this.kept !== undefined) {
      return {
        status: 'skipped',
        quarantined: false,
        removed: false,
        summary: `kept as ${basename(this.kept)} in the temp folder; \`dsh-drive clean --kept\` removes it`,
      }
    }
    const stuck = this.#context.removals.find(({ removed }) => !removed)
    const summary = this.#context.redactor.line(
      (stuck ?? this.#context.removals.at(-1))?.log.join('; ') ?? 'nothing to remove',
    )
    return {
      status: stuck ? 'fail' : 'pass',
      quarantined: this.#context.removals.every(({ quarantined }) => quarantined),
      removed: !stuck,
      summary,
    }
  }
}

export function viewOf({ stages }: DriveRecord, stage: StageName): StageView {
  const views: Partial<Record<StageName, StageView>> = stages
  return views[stage] ?? { status: 'skipped', summary: 'not run' }
}
