import { digestCase, type CaseDigest, type Manifest } from './manifest.ts'
import { ENVIRONMENT_POLICY, runOnce, type Run, type Slot } from './run-once.ts'
import { summarize, type Measurement } from './score.ts'
import { openSubject, type Inspection, type SubjectOptions } from './subject.ts'

export const REPORT_KIND = 'dsh.benchmark-report'

export interface Progress extends Slot {
  caseId: string
  /** How many of this phase the case has at most. */
  of: number
}

export interface MeasureOptions extends SubjectOptions {
  /** Called before each run, or each pair of runs. */
  onProgress?: (progress: Progress) => void
}

export type CaseReport = CaseDigest & Measurement & { passed: boolean }

export interface Report extends Omit<Inspection, 'runner' | 'cases'> {
  kind: typeof REPORT_KIND
  runner: Inspection['runner'] & { environmentPolicy: typeof ENVIRONMENT_POLICY }
  cases: CaseReport[]
  passed: boolean
}

/** Runs every case and scores it. Writes nothing. A case that fails is a result; a program that cannot start throws. */
export async function measure(manifest: Manifest, options: MeasureOptions): Promise<Report> {
  const subject = await openSubject(manifest, options)
  const { warmup, repeat, concurrency } = manifest.runner
  const slots = [...slotsOf('warmup', warmup), ...slotsOf('measure', repeat)]
  const work = manifest.cases.map((benchCase) => ({ benchCase, runs: [] as Run[] }))
  const queue = work.values().flatMap((item) => slots.map((slot, position) => ({ ...item, slot, position })))

  // One worker's error stops the others, and is thrown only once their processes are gone.
  const failure = new AbortController()
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])])
  const worker = async (): Promise<void> => {
    for (const { benchCase, runs, slot, position } of queue) {
      options.onProgress?.({ caseId: benchCase.id, ...slot, of: slot.phase === 'warmup' ? warmup : repeat })
      runs[position] = await runOnce(subject, benchCase, slot, signal)
    }
  }
  await Promise.all(Array.from({ length: concurrency }, () => worker().catch((error: unknown) => failure.abort(error))))
  signal.throwIfAborted()

  const cases = work.map(({ benchCase, runs }): CaseReport => {
    const measurement = summarize(runs, manifest.scorer)
    return { ...digestCase(benchCase), ...measurement, passed: measurement.summary.passed }
  })
  const { schemaVersion, ...inspection } = subject.inspection
  return {
    schemaVersion,
    kind: REPORT_KIND,
    ...inspection,
    runner: { ...inspection.runner, environmentPolicy: ENVIRONMENT_POLICY },
    cases,
    passed: cases.every(({ passed }) => passed),
  }
}

export function slotsOf(phase: Slot['phase'], count: number): Slot[] {
  return Array.from({ length: count }, (_, index) => ({ phase, index }))
}
