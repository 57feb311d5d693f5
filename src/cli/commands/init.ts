import type { Command } from 'commander'

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('write a starter targets file')
    .argument('[spec...]', 'its targets; by default the plugins in and below this folder')
    .action(async (specs: string[]) => {
      const { writeStarterFile } = await import('../starter-file.ts')
      console.log(await writeStarterFile(process.cwd(), specs))
    })
}
