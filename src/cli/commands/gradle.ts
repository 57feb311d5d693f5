import type { Command } from 'commander'
import type { GradleOptions } from '../../gradle/options.ts'
import { interruptible } from '../interruptible.ts'
import { printJson } from '../output.ts'

type Flags = GradleOptions & { json?: boolean }

export function registerGradle(program: Command): void {
  program
    .command('gradle')
    .description("run the unit tests of this folder's Android project, Robolectric included")
    .option('--module <path>', 'the Gradle project to test, such as :app (default: the Android module)')
    .option('--variant <name>', 'the build variant (default: Debug)')
    .option('--task <name>', 'the test task, such as testAndroidHostTest, instead of a variant')
    .option('--test-filter <pattern>', 'a class, class.method, or either with * wildcards')
    .option('--rerun-failed', 'run only the tests that failed last time, or all if none did')
    .option('--timeout-ms <ms>', 'how long Gradle may run (default: 300000)', Number)
    .option('--json', 'print the result as JSON')
    .action((flags: Flags) => interruptible((signal) => gradle(flags, signal)))
}

async function gradle({ json, ...options }: Flags, signal: AbortSignal): Promise<void> {
  const { runGradle } = await import('../../gradle/run.ts')
  const { renderGradleResult } = await import('../../gradle/render.ts')
  const result = await runGradle(options, {
    root: process.cwd(),
    env: process.env,
    signal,
    onStart: json ? undefined : (task) => console.error(`Running ${task} ...`),
  })
  if (json) printJson(result)
  else console.log(renderGradleResult(result))
  process.exitCode = result.success ? 0 : 1
}
