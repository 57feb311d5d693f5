import type { Command } from 'commander'
import { UsageError } from '../../support/errors.ts'
import { counted } from '../../support/wording.ts'
import { positiveInteger } from '../flags.ts'

interface CleanFlags {
  kept?: boolean
  keep?: number
  out?: string
}

export function registerClean(program: Command): void {
  program
    .command('clean')
    .description("remove the temp folders and processes that killed runs left, and never a live run's")
    .option('--kept', 'also remove the sandboxes that keepTempDirs kept')
    .option(
      '--keep <n>',
      'also drop all but the newest n matrices, and the records that only they use',
      positiveInteger,
    )
    .option('--out <dir>', 'the output folder for --keep (default: .dsh-drive)')
    .action(async ({ kept, keep, out }: CleanFlags) => {
      if (out !== undefined && keep === undefined) throw new UsageError('--out has a use only with --keep N')
      await sweep(kept)
      if (keep !== undefined) await prune(keep, out)
    })
}

async function sweep(includeKept = false): Promise<void> {
  const { sweepTempRoots } = await import('../../sandbox/sweep.ts')
  const { removals, live, kept } = await sweepTempRoots({ includeKept })
  for (const { path, removed, log } of removals) {
    if (removed) console.log(`Removed ${path}`)
    else {
      console.error(`dsh-drive: ${log.at(-1)}`)
      process.exitCode = 1
    }
  }
  if (removals.length === 0) console.log('No killed run left anything.')
  if (live > 0) console.log(`Left ${counted(live, 'temp folder')} that live runs are using.`)
  if (kept > 0) console.log(`Left ${counted(kept, 'kept sandbox', 'kept sandboxes')}; --kept removes those too.`)
}

async function prune(keep: number, out: string | undefined): Promise<void> {
  const { pruneStore } = await import('../../record/prune.ts')
  const { DEFAULT_OUT, ReportStore } = await import('../../record/store.ts')
  const store = new ReportStore(out ?? DEFAULT_OUT)
  const { matrices, records } = await pruneStore(store, keep)
  console.log(
    `Dropped ${counted(matrices, 'matrix', 'matrices')} and ${counted(records, 'record')} from ${store.folder}`,
  )
}
