import type { TestContext } from 'vitest'
import { failsTheRun } from '../record/exit-code.ts'
import type { Finding } from '../record/findings.ts'
import { meetsExpectation, surprises, verdictOf } from '../record/verdict.ts'
import type { Job } from '../stages/job.ts'
import type { StageView } from '../stages/results.ts'
import type { Attachment } from '../stages/stage.ts'

/** What one test has to show. All of it is redacted. */
export interface Showing {
  view: StageView
  /** The findings that are this test's to report, and all those of the drive. */
  own: Finding[]
  all: Finding[]
  attachments: Attachment[]
  /** The output of the stage that a finding belongs to. */
  outputOf: (finding: Finding) => string | undefined
  reproduce: string
}

export function driveFailsTheRun(findings: Finding[], { settings, baseline }: Job): boolean {
  return failsTheRun({
    verdict: verdictOf(findings),
    asExpected: meetsExpectation(findings, settings.expect),
    expect: settings.expect,
    baseline,
    findings,
  })
}

/** A test fails exactly when it holds a finding that makes the verdict unexpected. Other findings are annotations. */
export async function show(
  context: TestContext,
  job: Job,
  { view, own, all, attachments, outputOf, reproduce }: Showing,
): Promise<void> {
  Object.assign(context.task.meta, { status: view.status, summary: view.summary })
  const unexpected = driveFailsTheRun(all, job) ? surprises(all, job.settings.expect) : []
  const failing = own.filter((finding) => unexpected.includes(finding))
  for (const { title, contentType, body } of attachments) {
    const content =
      typeof body === 'string' ? { body, bodyEncoding: 'utf-8' as const } : { body: body.toString('base64') }
    await context.annotate(title, 'notice', body.length > 0 ? { contentType, ...content } : undefined)
  }
  for (const finding of own.filter((it) => !failing.includes(it))) {
    await context.annotate(
      `${finding.code}: ${finding.message}\nFix: ${finding.fix}`,
      finding.severity === 'note' ? 'notice' : 'warning',
    )
  }
  const [first] = failing
  if (first) {
    const causes = failing.map(
      ({ code, message, blame, fix }) =>
        `${code === first.code ? '' : `${code}: `}${message}\nBlame: ${blame}\nFix: ${fix}`,
    )
    // The bar keeps a line of plugin output from being read as a workflow command.
    const output = outputOf(first)?.replaceAll(/^/gm, '│ ')
    throw failure(
      first.code,
      [...causes, ...(outputOf(first) ? [`Output:\n${output}`] : []), `Reproduce: ${reproduce}`].join('\n\n'),
    )
  }
  if (view.status === 'skipped' && own.length === 0) context.skip(view.summary)
}

/** An error with no stack frames: ours say nothing about the plugin. */
export function failure(name: string, message: string): Error {
  return Object.assign(new Error(message), { name, stack: '' })
}
