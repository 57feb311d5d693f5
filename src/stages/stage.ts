import type { Boot } from '../harness/boot.ts'
import type { Fault, StageName } from '../record/findings.ts'
import type { Attempt } from './attempt.ts'
import type { Job } from './job.ts'

export interface Attachment {
  title: string
  contentType: string
  body: Buffer | string
  part?: string
}

/** What a stage reports. Nothing in it is redacted yet. */
export interface Outcome {
  /** What was seen. The worst fault's message replaces it in a stage that failed. */
  summary?: string
  faults?: Fault[]
  /** By default `fail` with a fault that is an error or unknown, else `pass`. Some stages have more values. */
  status?: string
  /** Whether the stages that need this one are skipped. By default they are when it has such a fault. */
  blocks?: boolean
  process?: { exitCode: number | null; output: string }
  attempts?: number
  /** The stage's own fields in the record. */
  fields?: Record<string, unknown>
  attachments?: Attachment[]
  durationMs?: number
}

export interface Stage {
  name: StageName
  /** The stage that must have succeeded first. */
  needs?: StageName
  /** For a stage that a target's settings add: whether they do. */
  applies?: (job: Job) => boolean
  /** For a stage with a test for each of its parts: their names. */
  parts?: (job: Job) => Promise<string[]>
  /** The content of the files that it reads, so that `--resume` notices a change. */
  inputs?: (job: Job) => Promise<unknown>
  /** Whether drives with this stage run last and one at a time, so that no other disturbs them. */
  exclusive?: boolean
  /** The longest that it can take by its own limits. */
  limitMs: (job: Job) => number
  /** A check that uses the smoke's dsh while it is still up. Boots are most of a drive's time. */
  inBoot?: (boot: Boot, attempt: Attempt) => Promise<Outcome>
  run?: (attempt: Attempt) => Promise<Outcome>
}

/** The `limitMs` of a stage whose parts each have a limit of their own. */
export const limitedByParts = (): number => 86_400_000

export const skipped = (reason: string): Outcome => ({ status: 'skipped', summary: reason })

export const found = (...faults: Fault[]): Outcome => ({ faults })
