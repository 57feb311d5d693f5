import type { Command } from 'commander'
import { collect } from '../flags.ts'
import { interruptible } from '../interruptible.ts'

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('drive the plugin once, and add tests, a targets file and package scripts where they are missing')
    .argument('[spec...]', 'the targets of a new targets file; by default the plugins in and below this folder')
    .option('--dsh <path|version|pypi:version>', 'the harness (repeatable)', collect)
    .option('--workflow', 'also write a GitHub workflow')
    .action((specs: string[], flags: { dsh?: string[]; workflow?: boolean }) =>
      interruptible(async (signal) => {
        const { init } = await import('../init/init.ts')
        process.exitCode = await init(process.cwd(), { specs, ...flags, signal })
      }),
    )
}
