import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { relative } from 'node:path'
import pLimit from 'p-limit'
import { UsageError } from '../support/errors.ts'
import { FILES_AT_ONCE, writeFile } from '../support/files.ts'
import { matrixOf, nameOf, type Matrix, type MatrixRow } from './matrix.ts'
import { screenshotsOf } from './screenshots.ts'
import { evidencePath, ReportStore } from './store.ts'
import { listed } from '../support/wording.ts'

interface Part {
  label: string
  store: ReportStore
  matrix: Matrix
}

/**
 * Joins the latest matrices of output folders, and copies their records into `into`. The folders are either all the
 * shards of one plan, or whole runs, of which the later wins where two drove the same thing.
 */
export async function mergeRuns(folders: string[], into: ReportStore): Promise<Matrix> {
  const parts: Part[] = []
  for (const label of folders) {
    const store = new ReportStore(label)
    if (!store.hasMatrix())
      throw new UsageError(`${label} has no matrix.json; if its run was killed, finish it with --resume`)
    parts.push({ label, store, matrix: await store.matrix() })
  }
  const areShards = parts.some(({ matrix }) => matrix.shard)
  if (areShards) checkShards(parts)
  await into.ensureWritable()

  const drives = new Map<string | number, { row: MatrixRow; store: ReportStore }>()
  for (const { store, matrix } of parts)
    for (const row of matrix.rows)
      drives.set(areShards ? drives.size : JSON.stringify([nameOf(row), row.harness, row.harnessName, row.profile]), {
        row,
        store,
      })
  await pLimit(FILES_AT_ONCE).map(drives.values(), ({ row, store }) => copyDrive(row, store, into))

  const rows = [...drives.values()].map(({ row }, index) => (areShards ? row : { ...row, index }))
  const skipped = new Map(parts.flatMap(({ matrix }) => matrix.skipped ?? []).map((it) => [it.id, it]))
  const durationMs = parts.reduce((longest, { matrix }) => Math.max(longest, matrix.durationMs), 0)
  return matrixOf(rows, { durationMs, skipped: [...skipped.values()] })
}

function checkShards(parts: Part[]): void {
  const first = parts.find(({ matrix }) => matrix.shard)
  const { count = 0, plan } = first?.matrix.shard ?? {}
  const seen = new Map<number, string>()
  for (const {
    label,
    matrix: { shard },
  } of parts) {
    if (shard?.count !== count || shard.plan !== plan)
      throw new UsageError(`${label} is not a shard of the same plan as ${first?.label}`)
    if (seen.has(shard.index))
      throw new UsageError(`${seen.get(shard.index)} and ${label} are both shard ${shard.index}/${count}`)
    seen.set(shard.index, label)
  }
  const missing = Array.from({ length: count }, (_, index) => index + 1).filter((index) => !seen.has(index))
  if (missing.length > 0) throw new UsageError(`missing: shard ${listed(missing.map((index) => `${index}/${count}`))}`)
}

async function copyDrive({ runId }: MatrixRow, from: ReportStore, into: ReportStore): Promise<void> {
  if (runId === undefined) return
  const record = await from.record(runId)
  if (from.folder === into.folder) return
  const files = [
    `runs/${runId}.json`,
    ...screenshotsOf(record).map(({ path }) => path),
    record.stages.bench?.report,
    record.evidence && evidencePath(runId),
  ]
  for (const file of files) {
    if (!file) continue
    if (relative(from.folder, from.path(file)).startsWith('..'))
      throw new UsageError(`${runId} names a file outside ${from.folder}`)
    // People leave evidence and screenshots out of an upload to save room. The verdict is whole without them.
    if (!existsSync(from.path(file))) continue
    // The originals stay, so these need no fsync.
    await writeFile(into.path(file), await readFile(from.path(file)), { durable: false })
  }
}
