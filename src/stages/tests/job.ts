import { z } from 'zod'
import { testErrorSchema, testFileResultSchema } from '../../record/test-result.ts'
import { jobSchema, runContextSchema } from '../job.ts'

/** Names the file from which the `dsh` fixture learns that it runs as a stage, and of which drive. */
export const TESTS_JOB_VARIABLE = 'DSH_DRIVE_TESTS_JOB'

export const testsJobSchema = z.object({
  job: jobSchema,
  run: runContextSchema,
  /** The one that the drive has settled on. */
  profile: z.string(),
  files: z.array(z.string()),
  /** Where the reporter writes how they went. */
  resultFile: z.string(),
})
export type TestsJob = z.infer<typeof testsJobSchema>

/** What the reporter in the tests' vitest writes. Each `name` is an absolute path. */
export const testsReportSchema = z.object({
  files: z.array(testFileResultSchema),
  /** Those that no test or file can be named for. */
  unhandled: z.array(testErrorSchema),
})
export type TestsReport = z.infer<typeof testsReportSchema>
