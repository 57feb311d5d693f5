import { InvalidArgumentError, type Command } from 'commander'
import { UsageError } from '../../record/errors.ts'
import { interruptible } from '../interruptible.ts'

interface DriveFlags {
  targets?: string[]
  only?: string[]
  out?: string
  dsh?: string[]
  profile?: string[]
  jobs?: number
  with?: string[]
  together?: boolean
  keepTempDirs?: boolean
  ui?: boolean
  watch?: boolean
  testNamePattern?: string
  bail?: number | true
  reporter?: string[]
  shard?: { index: number; count: number }
  resume?: boolean
  rerunFailed?: boolean
  baseline?: string
  json?: boolean
}

export function registerDrive(program: Command): void {
  program
    .description(
      'Drives plugins through the real DeepSeek Harness: does it work, whose fault is it, and what is the fix?',
    )
    .argument(
      '[spec...]',
      'npm or git specs, tarballs or ./folders; by default the targets file here, else this folder',
    )
    .option('--targets <file|glob>', 'a targets file (repeatable)', collect)
    .option('--only <id>', 'drive only this target (repeatable)', collect)
    .option('--dsh <path|version|pypi:version>', 'the harness (repeatable)', collect)
    .option('--profile <name>', 'auto, headless, web or a custom name (repeatable)', collect)
    .option('--with <spec>', 'install this beside each target (repeatable)', collect)
    .option('--together', 'install all the specs at once, and name the smallest sets that clash')
    .option('--jobs <n>', 'drives at a time (default: the number of cores)', positiveInteger)
    .option('--out <dir>', 'where records and matrices go (default: .dsh-drive)')
    .option('--json', 'print the matrix as JSON')
    .option(
      '--reporter <name>',
      'also use a vitest reporter, such as junit, json, html or github-actions (repeatable)',
      collect,
    )
    .option('--ui', 'open the vitest UI')
    .option('--watch', 'drive again what changes')
    .option('-t, --test-name-pattern <regex>', 'run only matching tests, such as "notes > smoke"', regex)
    .option('--bail [n]', 'stop after the first, or after n, failed tests', positiveInteger)
    .option('--keep-temp-dirs', 'keep the sandbox of a drive that does not pass')
    .option('--shard <i/n>', 'drive one of n parts of the plan', shard)
    .option('--resume', 'reuse the records of unchanged targets')
    .option('--rerun-failed', 'drive what was not as expected last time, and keep the rest')
    .option('--baseline <dir|id>', 'fail only on regressions from this run')
    .action((specs: string[], flags: DriveFlags) => interruptible((signal) => run(specs, flags, signal)))
}

async function run(specs: string[], flags: DriveFlags, signal: AbortSignal): Promise<void> {
  const {
    dsh,
    profile,
    jobs,
    keepTempDirs,
    together,
    json,
    reporter,
    bail,
    targets,
    with: companions,
    ...passed
  } = flags
  const [first = '', ...others] = specs
  if (together && (specs.length < 2 || targets || companions))
    throw new UsageError('--together takes two or more specs, and no --targets or --with')
  if (flags.shard && (flags.watch || flags.ui)) throw new UsageError('--shard cannot be used with --watch or --ui')
  const { drive } = await import('../../suite/run.ts')
  const { matrix, exitCode } = await drive({
    ...passed,
    targets: together ? [{ id: 'together', spec: first, with: others, together }] : specs,
    targetsFiles: targets,
    settings: { dsh, profile, jobs, keepTempDirs, with: companions },
    reporters: reporter,
    bail: bail === true ? 1 : bail,
    signal,
    progress: process.stderr,
    summary: json ? process.stderr : process.stdout,
  })
  if (json && matrix) console.log(JSON.stringify(matrix, null, 2))
  process.exitCode = exitCode
}

export const collect = (value: string, before: string[] = []): string[] => [...before, value]

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Expected a whole number from 1.')
  return Number(value)
}

function shard(value: string): { index: number; count: number } {
  const [, index = 0, count = 0] = (/^(\d+)\/(\d+)$/.exec(value) ?? []).map(Number)
  if (index < 1 || index > count) throw new InvalidArgumentError('Expected I/N with I from 1 to N, as in 2/4.')
  return { index, count }
}

function regex(value: string): string {
  try {
    return new RegExp(value).source
  } catch {
    throw new InvalidArgumentError('Expected a regular expression.')
  }
}
