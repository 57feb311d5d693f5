import { z } from 'zod'
import type { Redactor } from '../redact/redact.ts'
import { describeEnding, type ProcessResult } from '../sandbox/process.ts'
import { judgeReports, type TestSummary, testSummarySchema } from './summary.ts'

/** The fields of dsh-robolectric-runner's result, which its users' prompts and scripts rely on. */
export const gradleResultSchema = z.object({
  success: z.boolean(),
  executionStatus: z.enum([
    'passed',
    'failed',
    'no_previous_failures',
    'parse_error',
    'execution_error',
    'timeout',
    'cancelled',
  ]),
  message: z.string(),
  projectRoot: z.string(),
  gradleTask: z.string(),
  selectedFilters: z.array(z.string()),
  summary: testSummarySchema,
  rawOutputTail: z.string(),
})
export type GradleResult = z.infer<typeof gradleResultSchema>
export type Status = Pick<GradleResult, 'executionStatus' | 'message'>

const TAIL_LENGTH = 6000
const NO_SUCH_TASK = /\btask '[^']+' (?:is ambiguous|not found) in\b/i

/** A pass needs Gradle and the reports to agree: a build can ignore failures, or fail after its tests. */
export function statusOf(gradle: ProcessResult, summary: TestSummary, whereSought: string): Status {
  const ending = `Gradle ${describeEnding(gradle)}`
  if (gradle.spawnError) return { executionStatus: 'execution_error', message: `${ending}.` }
  if (gradle.timedOut) return { executionStatus: 'timeout', message: `${ending}.` }
  if (gradle.cancelled) return { executionStatus: 'cancelled', message: `${ending}.` }

  const { outcome, message } = judgeReports(summary)
  if (gradle.exitCode !== 0 && summary.failed === 0) {
    const cause = /^\* What went wrong:\r?\n(.+(?:\r?\n> .+)?)/m.exec(gradle.stderr)?.[1]?.replace(/\s+> /, ' ')
    const advice = NO_SUCH_TASK.test(cause ?? '') ? 'Name the variant or the task.' : message
    return {
      executionStatus: 'failed',
      message: `${ending}${cause ? `: ${cause.replace(/\.$/, '')}` : ''}. ${advice}`,
    }
  }
  if (outcome !== 'no-evidence') return { executionStatus: outcome, message }
  return { executionStatus: 'parse_error', message: `${message} ${whereSought}` }
}

/** Stderr comes last, since that is where Gradle explains a failure. */
export function outputTail({ stdout, stderr }: ProcessResult, redactor: Redactor): string {
  const output = stderr.trim() ? `${stdout}\n[stderr]\n${stderr}` : stdout
  return redactor.text(output).trim().slice(-TAIL_LENGTH).toWellFormed()
}
