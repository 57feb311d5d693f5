import type { GradleResult } from './result.ts'
import type { TestSummary } from './summary.ts'

/** A result as text for a terminal or a model. What tests and Gradle printed is indented, so Markdown shows it as code. */
export function renderGradleResult(result: GradleResult): string {
  const { success, executionStatus, gradleTask, message, selectedFilters, summary, rawOutputTail } = result
  return [
    ...renderFailures(summary),
    // Failed tests explain themselves. Any other failure is explained by Gradle.
    ...section("The end of Gradle's output", success || summary.failed > 0 ? '' : rawOutputTail),
    ...section('Selected tests', selectedFilters.join('\n')),
    `${gradleTask} ${executionStatus.replaceAll('_', ' ')}. ${message}`,
  ].join('\n\n')
}

/** A paragraph for the failed tests and one for the unreadable reports, where there are any. */
export function renderFailures({ failed, failuresList, unreadableReports }: TestSummary): string[] {
  const failures = failuresList.map(
    ({ testClass, testName, error }) => `${testClass} > ${testName}\n${indent(error, 2)}`,
  )
  const title = failed > failures.length ? `Failed tests (${failures.length} of ${failed})` : 'Failed tests'
  return [...section(title, failures.join('\n')), ...section('Unreadable reports', unreadableReports.join('\n'))]
}

function section(title: string, body: string): string[] {
  return body ? [`${title}:\n\n${indent(body, 4)}`] : []
}

function indent(text: string, width: number): string {
  return text.replaceAll(/^(?=.)/gm, ' '.repeat(width))
}
