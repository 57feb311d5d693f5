import type { Command } from 'commander'
import type { MeasureOptions, Progress } from '../../bench/measure.ts'
import { PAIR_LIMITS } from '../../bench/slowdown.ts'
import type { Warning } from '../../bench/warnings.ts'
import { messageOf } from '../../support/errors.ts'
import { Redactor } from '../../redact/redact.ts'
import { interruptible } from '../interruptible.ts'
import { printJson } from '../output.ts'

// These are dsh-benchmark's exit codes, so that its users' scripts keep working. They differ from the drive's.
const ERROR = 1
const WRITTEN_BUT_FAILED = 2

interface Flags {
  root: string
  manifest: string
  artifactDir: string
}

interface Output {
  json: object
  verdict?: { passed: boolean; artifact: { path: string }; table: string; warnings?: Warning[] }
}

type Library = typeof import('../../bench/workspace.ts') & typeof import('../../bench/tables.ts')
type Request = Flags & MeasureOptions & { manifestPath: string }

export function registerBench(program: Command): void {
  const bench = program
    .command('bench')
    .description('run fixed benchmark cases, store the reports and compare them')
    // Commander then exits by itself, with 1 for bad usage.
    .exitOverride(() => {})
    .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, '')) })

  const command = (name: string, description: string): Command =>
    bench
      .command(name)
      .description(description)
      .option('--root <dir>', 'the folder that the other paths are relative to and stay inside', '.')
      .option('--manifest <file>', 'the benchmark manifest', 'benchmark.json')
  const writingCommand = (name: string, description: string): Command =>
    command(name, description).option('--artifact-dir <dir>', 'where to store the result', '.dsh-drive/bench')

  command('inspect', 'check the manifest and fingerprint its files, without running a case').action((flags: Flags) =>
    perform(flags, async (library, request) => ({ json: await library.inspectBenchmark(request) })),
  )

  writingCommand('run', 'run every case and store a report').action((flags: Flags) =>
    perform(flags, async (library, request) => {
      const json = await library.runBenchmark(request)
      return { json, verdict: { ...json, table: library.reportTable(json.report) } }
    }),
  )

  writingCommand('compare', 'compare the medians of two stored reports')
    .requiredOption('--baseline <file>', 'the earlier report')
    .requiredOption('--current <file>', 'the report to judge')
    .action((flags: Flags & { baseline: string; current: string }) =>
      perform(flags, async (library, request) => {
        const paths = { baselinePath: flags.baseline, currentPath: flags.current }
        const { warnings, ...json } = await library.compareBenchmarks({ ...request, ...paths })
        return { json, verdict: { ...json, warnings, table: library.comparisonTable(json.comparison) } }
      }),
    )

  writingCommand('paired', 'run two revisions in turn, and fail only on a slowdown that noise cannot explain')
    .requiredOption('--baseline-root <dir>', 'a checkout of the earlier revision, relative to the current folder')
    .option('--max-pairs <n>', 'when to give up on a close case', Number, PAIR_LIMITS.default)
    .action((flags: Flags & { baselineRoot: string; maxPairs: number }) =>
      perform(flags, async (library, request) => {
        const { warnings, ...json } = await library.runPairedBenchmark({ ...flags, ...request })
        return { json, verdict: { ...json, warnings, table: library.pairedTable(json.comparison) } }
      }),
    )
}

type Work = (library: Library, request: Request) => Promise<Output>

const perform = (flags: Flags, work: Work): Promise<void> => interruptible((signal) => report(flags, work, signal))

/** Stdout gets the JSON alone. All that is meant for a person goes to stderr. */
async function report(flags: Flags, work: Work, signal: AbortSignal): Promise<void> {
  const library = { ...(await import('../../bench/workspace.ts')), ...(await import('../../bench/tables.ts')) }
  const onProgress = ({ caseId, phase, index, of }: Progress): void =>
    showStatus(`${caseId}: ${phase} ${index + 1}/${of}`)
  try {
    const request = { ...flags, manifestPath: flags.manifest, signal, onProgress }
    const { json, verdict } = await work(library, request).finally(() => showStatus(''))
    printJson(json)
    if (!verdict) return
    const { passed, artifact, table, warnings = [] } = verdict
    const redactor = new Redactor()
    if (process.stderr.isTTY)
      console.error(redactor.text(`\n${table}\n\n${passed ? 'Passed' : 'Failed'}. Wrote ${artifact.path}`))
    for (const { code, message } of warnings) console.error(redactor.line(`warning (${code}): ${message}`))
    if (!passed) process.exitCode = WRITTEN_BUT_FAILED
  } catch (error) {
    printError(messageOf(error))
    process.exitCode = ERROR
  }
}

function printError(message: string): void {
  console.error(JSON.stringify({ ok: false, error: new Redactor().line(message) }))
}

function showStatus(text: string): void {
  if (!process.stderr.isTTY) return
  process.stderr.cursorTo(0)
  process.stderr.clearLine(0)
  process.stderr.write(text.slice(0, (process.stderr.columns || 80) - 1))
}
