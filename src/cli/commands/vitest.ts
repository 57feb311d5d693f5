import { pathToFileURL } from 'node:url'
import type { Command } from 'commander'

export function registerVitest(program: Command): void {
  program
    .command('vitest')
    .description("run the project's vitest or, if it has none, ours")
    .argument('[args...]', "vitest's own, such as `run`")
    .helpOption(false)
    .allowUnknownOption()
    .passThroughOptions()
    .action(async (args: string[]) => {
      const { vitestFor } = await import('../../stages/tests/project-vitest.ts')
      const vitest = await vitestFor(process.cwd())
      // In this process, so that it has the terminal and its signals to itself.
      process.argv = [process.execPath, vitest, ...args]
      await import(pathToFileURL(vitest).href)
    })
}
