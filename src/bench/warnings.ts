import { listed } from '../support/wording.ts'
import { digestCase, type Manifest } from './manifest.ts'
import type { StoredReport } from './stored-report.ts'

/** A reason to doubt a comparison. It never changes the result. */
export interface Warning {
  code:
    | 'report-edited'
    | 'suite-revision-differs'
    | 'cases-differ'
    | 'inputs-differ'
    | 'environment-differs'
    | 'baseline-failed'
    | 'undecided'
  message: string
}

/** Every way in which two reports may differ by something other than the code under test. */
export function warningsFor(manifest: Manifest, baseline: StoredReport, current: StoredReport): Warning[] {
  const warnings: Warning[] = []
  const warn = (code: Warning['code'], text: string, items: string[]): void => {
    if (items.length > 0) warnings.push({ code, message: `${text}: ${listed(items)}` })
  }
  const inputs = new Map(manifest.cases.map((it) => [it.id, digestCase(it)]))

  for (const [side, report] of Object.entries({ baseline, current })) {
    if (report.edited) {
      warnings.push({ code: 'report-edited', message: `the ${side} report does not match the hash in its file name` })
    }
    if (report.suite.revision !== manifest.suite.revision) {
      const message = `the ${side} report is of suite revision ${report.suite.revision}, the manifest of ${manifest.suite.revision}`
      warnings.push({ code: 'suite-revision-differs', message })
    }
    const ids = new Set(report.cases.map(({ id }) => id))
    warn('cases-differ', `the ${side} report lacks cases of the manifest`, [...new Set(inputs.keys()).difference(ids)])
    warn('cases-differ', `the ${side} report has cases that the manifest lacks`, [...ids.difference(inputs)])
    const changed = report.cases.filter(({ id, argvSha256, stdinSha256 }) => {
      const now = inputs.get(id)
      return now && (now.argvSha256 !== argvSha256 || now.stdinSha256 !== stdinSha256)
    })
    warn(
      'inputs-differ',
      `the ${side} report ran with other argv or stdin than the manifest gives`,
      changed.map(({ id }) => id),
    )
  }

  const [before, after] = [conditionsOf(baseline), conditionsOf(current)]
  const changes = Object.keys(before)
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name} ${before[name]} (now ${after[name]})`)
  warn('environment-differs', 'the baseline ran in another environment', changes)

  const failed = baseline.cases.filter(({ summary }) => summary.passRate < manifest.scorer.minPassRate)
  warn(
    'baseline-failed',
    'the baseline holds the times of runs that failed',
    failed.map(({ id }) => id),
  )
  return warnings
}

function conditionsOf({ environment, runner }: StoredReport): Record<string, string> {
  const { platform, arch, osRelease, node } = environment
  const { executable, cwd, concurrency, environmentPolicy } = runner
  const conditions = { platform, arch, osRelease, node, executable, cwd, concurrency, environmentPolicy }
  const show = (value: unknown): string =>
    typeof value === 'string' || typeof value === 'number' ? String(value) : 'unknown'
  return Object.fromEntries(Object.entries(conditions).map(([name, value]) => [name, show(value)]))
}
