import type { Command } from 'commander'
import { interruptible } from '../interruptible.ts'
import { collect } from '../flags.ts'
import { printJson } from '../output.ts'

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check this machine, and that the harness works with no plugin')
    .option('--dsh <path|version|pypi:version>', 'the harness (repeatable)', collect)
    .option('--json', 'print the checks as JSON')
    .action(({ dsh, json }: { dsh?: string[]; json?: boolean }) =>
      interruptible(async (signal) => {
        const { examine, renderCheck } = await import('../doctor.ts')
        const checks = []
        for await (const check of examine(dsh, { signal, notify: (line) => console.error(line) })) {
          checks.push(check)
          if (!json) console.log(renderCheck(check))
        }
        const healthy = checks.every(({ status }) => status !== 'fail')
        if (json) printJson(checks)
        else console.log(`\n${healthy ? 'Ready to drive.' : 'Not ready to drive.'}`)
        process.exitCode = healthy ? 0 : 1
      }),
    )
}
