import { Option, type Command } from 'commander'
import { collect, positiveInteger } from '../flags.ts'
import { interruptible } from '../interruptible.ts'
import type { RescueFlags } from '../rescue-action.ts'

export function registerRescue(program: Command): void {
  program
    .command('rescue')
    .description('find what keeps your own dsh from working, on a copy of it')
    .option('--profile <name>', 'the profile to look at (repeatable; by default each that you have)', collect)
    .option('--dsh <path|version|pypi:version>', 'your dsh (default: the one on PATH, else the one that last ran)')
    .option('--apply', 'make the change that was proved to work, after a backup')
    .addOption(new Option('--undo', 'put back the files of the last --apply').conflicts(['apply', 'profile', 'dsh']))
    .option('--trust', 'start your plugins unconfined and with the network, without asking')
    .option(
      '--timeout <seconds>',
      'how long dsh may take to start and answer (default: 45, and 1 for each plugin)',
      positiveInteger,
    )
    .option('--json', 'print the answer as JSON')
    .action((flags: RescueFlags) =>
      interruptible(async (signal) => (await import('../rescue-action.ts')).runRescue(flags, signal)),
    )
}
