import { constants } from 'node:os'
import type { Command } from 'commander'
import type { GradleOptions } from '../../gradle/options.ts'

export function registerGradle(program: Command): void {
  program
    .command('gradle')
    .description("run the unit tests of this folder's Android project, Robolectric included")
    .option('--module <path>', 'the Gradle project to test, such as :app (default: the Android module)')
    .option('--variant <name>', 'the build variant (default: Debug)')
    .option('--test-filter <pattern>', 'a class, class.method, or either with * wildcards')
    .option('--rerun-failed', 'run only the tests that failed last time')
    .option('--timeout-ms <ms>', 'how long Gradle may run (default: 300000)', Number)
    .option('--json', 'print the result as JSON')
    .action(gradle)
}

async function gradle({ json, ...options }: GradleOptions & { json?: boolean }): Promise<void> {
  const { runGradle } = await import('../../gradle/run.ts')
  const { renderGradleResult } = await import('../../gradle/render.ts')
  const interruption = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name]
      interruption.abort()
    })
  }
  const result = await runGradle(options, {
    root: process.cwd(),
    env: process.env,
    signal: interruption.signal,
    onStart: json ? undefined : (task) => console.error(`Running ${task} ...`),
  })
  console.log(json ? JSON.stringify(result, null, 2) : renderGradleResult(result))
  process.exitCode ??= result.success ? 0 : 1
}
