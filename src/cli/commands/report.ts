import type { Command } from 'commander'

export function registerReport(program: Command): void {
  program
    .command('report')
    .description('print a stored run or matrix as Markdown')
    .argument('[id]', 'a run (tdr_…) or a matrix (tdm_…); by default the latest matrix')
    .option('--out <dir>', 'the output folder (default: .dsh-drive)')
    .option('--json', 'print it as JSON')
    .action(async (id: string | undefined, { out, json }: { out?: string; json?: boolean }) => {
      const { DEFAULT_OUT, ReportStore } = await import('../../record/store.ts')
      const { renderMatrix, renderRecord } = await import('../../../reporters/markdown.ts')
      const store = new ReportStore(out ?? DEFAULT_OUT)
      const print = <T>(stored: T, render: (stored: T) => string): void =>
        void process.stdout.write(json ? `${JSON.stringify(stored, null, 2)}\n` : render(stored))
      if (id?.startsWith('tdr_')) print(await store.record(id), renderRecord)
      else print(await store.matrix(id), renderMatrix)
    })
}
