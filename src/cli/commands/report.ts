import type { Command } from 'commander'
import { JSON_FLAG, OUT } from '../flags.ts'

type Actions = typeof import('../report-actions.ts')

/** The commands that work on stored results. */
export function registerReports(program: Command): void {
  const actions = (): Promise<Actions> => import('../report-actions.ts')

  program
    .command('report')
    .description('print a stored run or matrix as Markdown')
    .argument('[id]', 'a run (tdr_…) or a matrix (tdm_…); by default the latest matrix')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['report']>) => (await actions()).report(...args))

  program
    .command('diff')
    .description('sort targets into regressed, newly checked, fixed, still failing, new and gone')
    .argument('<old>', 'an output folder, a matrix file, a matrix id, or a dsh version in the latest matrix')
    .argument('<new>', 'the same')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['diff']>) => (await actions()).diff(...args))

  program
    .command('merge')
    .description('join the shards of a run, or whole runs, into one matrix')
    .argument('<dir...>', 'their output folders')
    .option('--baseline <dir|id>', 'fail only on regressions from this run')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['merge']>) => (await actions()).merge(...args))
}
