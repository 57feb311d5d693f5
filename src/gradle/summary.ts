import { z } from 'zod'
import type { Redactor } from '../redact/redact.ts'
import { counted } from '../support/wording.ts'
import type { TestCase } from './junit-xml.ts'
import type { Reports } from './reports.ts'

const MAX_FAILURES = 100
const MAX_ERROR_LENGTH = 4000

export const testSummarySchema = z.object({
  total: z.int(),
  passed: z.int(),
  failed: z.int(),
  skipped: z.int(),
  reportFiles: z.int(),
  usableReports: z.int(),
  staleReports: z.int(),
  unreadableReports: z.array(z.string()),
  failuresList: z.array(z.object({ testClass: z.string(), testName: z.string(), error: z.string() })),
})
export type TestSummary = z.infer<typeof testSummarySchema>

/** Counts every test, and lists the first failures with their text made fit for an output. */
export function summarise({ tests, files, usable, stale, unreadable }: Reports, redactor: Redactor): TestSummary {
  const those = (outcome: TestCase['outcome']): TestCase[] => tests.filter((test) => test.outcome === outcome)
  const sum = (some: TestCase[]): number => some.reduce((total, { count }) => total + count, 0)
  return {
    total: sum(tests),
    passed: sum(those('passed')),
    failed: sum(those('failed')),
    skipped: sum(those('skipped')),
    reportFiles: files,
    usableReports: usable,
    staleReports: stale,
    unreadableReports: unreadable.slice(0, MAX_FAILURES).map((fault) => redactor.line(fault)),
    failuresList: those('failed')
      .slice(0, MAX_FAILURES)
      .map(({ testClass, testName, error = '' }) => ({
        testClass: redactor.line(testClass),
        testName: redactor.line(testName),
        error: redactor.text(error).slice(0, MAX_ERROR_LENGTH).toWellFormed(),
      })),
  }
}

export interface ReportVerdict {
  /** `no-evidence` means that the reports are missing, stale, empty or unreadable. */
  outcome: 'passed' | 'failed' | 'no-evidence'
  message: string
}

/** What the reports alone prove. A pass needs a test that passed, none that failed, and every new file read. */
export function judgeReports(summary: TestSummary): ReportVerdict {
  const { total, passed, failed, skipped, staleReports, unreadableReports } = summary
  const counts = `${counted(total, 'test')}: ${passed} passed, ${failed} failed, ${skipped} skipped.`
  if (failed > 0) return { outcome: 'failed', message: counts }
  if (unreadableReports.length > 0) {
    return { outcome: 'no-evidence', message: `A report cannot be read: ${unreadableReports[0]}` }
  }
  if (passed > 0) return { outcome: 'passed', message: counts }
  if (skipped > 0) return { outcome: 'failed', message: `${counts} No test ran.` }
  const ignored = staleReports > 0 ? ` Ignored ${counted(staleReports, 'report')} from an earlier run.` : ''
  return { outcome: 'no-evidence', message: `This run wrote no report with a test in it.${ignored}` }
}
