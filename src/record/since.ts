// Since when a drive has had its verdict, and what changed then.
import { z } from 'zod'
import { revisionSchema } from './revision.ts'
import { verdictSchema } from './verdict.ts'

/** As much of a drive as can explain a change of verdict. */
export const circumstancesSchema = revisionSchema.extend({
  verdict: verdictSchema,
  harness: z.string().optional(),
  driveVersion: z.string().optional(),
})
export type Circumstances = z.infer<typeof circumstancesSchema>

export const sinceSchema = z.looseObject({
  /** Of the first of the runs that have all given this verdict. */
  date: z.string(),
  /** Absent if no stored run had another verdict. */
  change: z
    .looseObject({
      before: circumstancesSchema.loose(),
      after: circumstancesSchema.loose(),
      /** Of `plugin`, `harness`, `dsh-drive` and `checks`, those that differed, and those that a run did not record. */
      changed: z.array(z.string()),
      unrecorded: z.array(z.string()).optional(),
    })
    .optional(),
})
export type Since = z.infer<typeof sinceSchema>
