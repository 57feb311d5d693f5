import { reportLabel, writeArtifact } from '../bench/artifact.ts'
import { compareReports, describeRegression } from '../bench/compare.ts'
import { readManifest, type Manifest } from '../bench/manifest.ts'
import { measure, type CaseReport, type Report } from '../bench/measure.ts'
import { Root } from '../bench/root.ts'
import { describeFailure } from '../bench/score.ts'
import { asStored, readReport, type StoredReport } from '../bench/stored-report.ts'
import { printedError } from '../harness/load-failures.ts'
import { UsageError } from '../support/errors.ts'
import type { Fault } from '../record/findings.ts'
import type { BenchResult } from '../record/record.ts'
import { counted } from '../support/wording.ts'
import type { Attempt } from './attempt.ts'
import type { Job } from './job.ts'
import { found, limitedByParts, type Outcome, type Stage } from './stage.ts'

/** One slow measurement is often the machine. A regression has to show in each of this many. */
const MEASUREMENTS = 3
const HARNESS_PACKAGE_MISSING = /Cannot find (?:package|module) '(@deepseek-ai\/[^']+)'/

export const bench: Stage = {
  name: 'bench',
  needs: 'install',
  applies: ({ settings }) => settings.bench !== undefined,
  exclusive: true,
  limitMs: limitedByParts,
  parts: async (job) => (await readInputs(job).catch(() => undefined))?.manifest.cases.map(({ id }) => id) ?? [],
  inputs: async (job) => readInputs(job).then(({ manifest, baseline }) => [manifest.sha256, baseline?.sha256], String),

  async run(attempt) {
    try {
      return await benchmark(attempt)
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      const fix =
        "Correct `bench`. The manifest's paths are relative to the installed package, so its files must be published."
      return found({ code: 'bad-spec', message: error.message, fix })
    }
  },
}

async function readInputs({ settings: { bench } }: Job): Promise<{ manifest: Manifest; baseline?: StoredReport }> {
  return {
    manifest: await readManifest(bench?.manifest ?? ''),
    baseline: bench?.baseline === undefined ? undefined : await readReport(bench.baseline),
  }
}

async function benchmark({ job, packages, dsh, sandbox, context }: Attempt): Promise<Outcome> {
  const { manifest, baseline } = await readInputs(job)
  const root = job.spec.integration ? job.spec.location : dsh.packageFolder(packages[0]?.name ?? '')
  const stderrs = new Map<string, string>()
  const onFailure = (id: string, stderr: string): void => void stderrs.set(id, stderr)
  const measureOnce = (): Promise<Report> =>
    measure(manifest, { root, argvPrefix: sandbox.argvPrefix, signal: context.signal, onFailure })
  const compared = (report: Report): ReturnType<typeof compareReports> | undefined =>
    baseline && compareReports(manifest, baseline, asStored(report))

  let report = await measureOnce()
  let attempts = 1
  const keptPace = new Set<string>()
  for (; ; attempts++) {
    const entries = compared(report)?.comparison.cases ?? []
    for (const { id, passed } of entries) if (passed) keptPace.add(id)
    const looksSlower = entries.some((entry) => 'checks' in entry && !keptPace.has(entry.id))
    if (!looksSlower || !report.passed || attempts === MEASUREMENTS) break
    report = await measureOnce()
  }

  const { comparison, warnings = [] } = compared(report) ?? {}
  const faultOf = (measured: CaseReport): Fault | undefined => {
    const failure = describeFailure(measured, measured.expected, manifest.scorer)
    if (failure !== undefined) return failureFault(failure, stderrs.get(measured.id) ?? '')
    const entry = keptPace.has(measured.id) ? undefined : comparison?.cases.find(({ id }) => id === measured.id)
    const message = entry && describeRegression(entry, manifest.scorer)
    if (!entry || message === undefined) return undefined
    return 'error' in entry
      ? { code: 'baseline-differs', severity: 'warn', message: `${message}, so its time was not compared` }
      : { code: 'bench-failed', message }
  }
  const judged = report.cases.map((measured) => ({ measured, fault: faultOf(measured) }))
  const results = judged.map(({ measured: { id, passed, summary: figures }, fault }): BenchResult => {
    const medianMs = Number((figures.medianLatencyNs / 1e6).toFixed(2))
    const summary = fault?.message ?? `median ${medianMs} ms in ${counted(figures.totalRuns, 'run')}`
    const status = fault?.code === 'bench-failed' ? 'failed' : passed ? 'passed' : 'error'
    return { name: id, status, summary, medianMs }
  })
  const label = reportLabel(manifest.suite.name, manifest.target.revision)
  const artifact = await writeArtifact(await Root.open(context.run.out), 'bench', label, report)
  return {
    summary: `${counted(results.length, 'benchmark')} passed${baseline ? ' against the baseline' : ''}`,
    faults: [
      ...judged.flatMap(({ measured: { id }, fault }) =>
        fault ? [{ ...fault, part: id, message: `benchmark ${id}: ${fault.message}` }] : [],
      ),
      ...warnings.map(({ message }): Fault => ({ code: 'baseline-differs', message })),
    ],
    attempts,
    fields: { results, report: artifact.path },
  }
}

function failureFault(failure: string, stderr: string): Fault {
  const missing = HARNESS_PACKAGE_MISSING.exec(stderr)?.[1]
  if (missing === undefined)
    return { code: 'bench-failed', message: [failure, printedError(stderr)].filter(Boolean).join('; it printed: ') }
  // Whether the plugin finds the package inside dsh is for the smoke to say.
  return {
    code: 'not-checked',
    severity: 'unknown',
    blame: 'target',
    message: `it runs outside dsh, where this dsh does not provide ${missing}`,
    cause: 'its benchmark imports a harness package',
    fix: 'Have the benchmark import only modules that need no harness package, or run it on an npm build of dsh.',
  }
}
