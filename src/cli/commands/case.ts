import { Option, type Command } from 'commander'
import { collect, JSON_FLAG, OUT, positiveInteger } from '../flags.ts'
import { interruptible } from '../interruptible.ts'

type Actions = typeof import('../case-actions.ts')

const HOME = ['--home <dir>', 'the dsh home to read (default: $DSH_HOME, else ~/.dsh)'] as const
const FORCE = ['--force', 'replace a file that exists'] as const

export function registerCase(program: Command): void {
  const group = program.command('case').description('freeze sessions as regression cases, and replay them')
  const actions = (): Promise<Actions> => import('../case-actions.ts')

  group
    .command('sessions')
    .description('list your recent sessions')
    .option(...HOME)
    .option('--limit <n>', 'how many', positiveInteger, 30)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['sessions']>) => (await actions()).sessions(args[0]))

  group
    .command('freeze')
    .description('write a session as a case')
    .argument('<session>', 'its id or the start of it, "latest", or the path of its log')
    .requiredOption('--to <file>', 'the case file to write')
    .option('--name <name>', "the case's name (default: the session's title)")
    .option('--repository <dir>', "where the session's folder is now")
    .option('--commit <rev>', 'the commit that it started from (default: by the reflog)')
    .option(...HOME)
    .option(...FORCE)
    .action(async (...args: Parameters<Actions['freeze']>) => (await actions()).freeze(...args))

  group
    .command('run')
    .description('run cases with no plugin installed')
    .argument('<file...>', 'case files, folders or globs')
    .option('--dsh <path|version|pypi:version>', 'the harness (repeatable)', collect)
    .option('--profile <name>', 'headless, web or a custom name (repeatable)', collect)
    .addOption(new Option('--model <model>', 'beats the model of every case').choices(['replay', 'real']))
    .option('--forward-env <name>', 'pass this variable on (repeatable)', collect)
    .option('--reporter <name>', 'also use a vitest reporter (repeatable)', collect)
    .option('--ui', 'open the vitest UI')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action((files: string[], flags: Parameters<Actions['run']>[1]) =>
      interruptible(async (signal) => (await actions()).run(files, flags, signal)),
    )

  group
    .command('list')
    .description('list cases with their last results')
    .argument('[file...]', 'case files, folders or globs; by default *.case.yaml and cases/*.yaml at any depth')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['list']>) => (await actions()).list(...args))

  group
    .command('history')
    .description('compare the runs of a case')
    .argument('[case]', 'its name or its file; by default every case that has run')
    .option(...OUT)
    .option(...JSON_FLAG)
    .action(async (...args: Parameters<Actions['history']>) => (await actions()).history(...args))

  group
    .command('import')
    .description('convert cases of dsh-agent-ci')
    .argument('<file>', 'an exported case, or cases.json')
    .option('--to <dir>', 'where to write them', 'cases')
    .option('--repository <dir>', 'the repository that they run in (default: the one that each names)')
    .option(...FORCE)
    .action(async (...args: Parameters<Actions['importFile']>) => (await actions()).importFile(...args))

  group
    .command('export')
    .description("print a case in dsh-agent-ci's format")
    .argument('<file>', 'the case')
    .option('--to <dir>', 'write it there as ID.json instead')
    .option(...FORCE)
    .action(async (...args: Parameters<Actions['exportFile']>) => (await actions()).exportFile(...args))
}
