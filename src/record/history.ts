// Gives each row that does not pass its `since`, from the stored matrices.
import { open } from 'node:fs/promises'
import pLimit from 'p-limit'
import { z } from 'zod'
import { FILES_AT_ONCE, readJsonIfValid } from '../support/files.ts'
import { rowFinder } from './find-row.ts'
import { pastRowSchema, recordedFieldsOf, type Matrix, type MatrixRow, type PastRow } from './matrix.ts'
import { isSameRevision } from './revision.ts'
import { circumstancesSchema, type Since } from './since.ts'
import type { ReportStore } from './store.ts'

/**
 * A row carries its `since` on, so the newest matrix that has the drive is enough. Only for a drive that is new would
 * all of them be read, and this ends that search.
 */
const MAX_BYTES_READ = 64 * 2 ** 20

const pastMatrixSchema = z.object({ rows: z.array(pastRowSchema) })

interface Run {
  createdAt: string
  bytes: number
  read(): Promise<{ rows: PastRow[] } | undefined>
}

/** A row, and when the run that it is in gave that verdict. */
interface Sighting {
  row: PastRow
  date: string
}

/** The baseline counts as a stored matrix, so a run that starts with an empty output folder has a history too. */
export async function withHistory(matrix: Matrix, store: ReportStore, baseline?: Matrix): Promise<Matrix> {
  const sightings = new Map<MatrixRow, Sighting[]>()
  for (const row of matrix.rows) if (row.verdict === 'fail' || row.verdict === 'partial') sightings.set(row, [])
  if (sightings.size === 0) return matrix

  const unsettled = new Map(sightings)
  let bytesRead = 0
  for (const run of await newestFirst(store, baseline)) {
    if (unsettled.size === 0 || bytesRead > MAX_BYTES_READ) break
    bytesRead += run.bytes
    const find = rowFinder((await run.read())?.rows ?? [], matrix.rows)
    for (const [row, seen] of unsettled) {
      const earlier = find(row)
      if (!earlier || earlier.verdict === 'unknown') continue
      seen.push(sightingOf(earlier, run))
      if (earlier.harness === row.harness && (earlier.since || earlier.verdict !== row.verdict)) unsettled.delete(row)
    }
  }
  const rows = await pLimit(FILES_AT_ONCE).map(matrix.rows, async (row) => {
    const seen = sightings.get(row)
    return seen ? { ...row, since: await sinceOf(sightingOf(row, matrix), seen, store) } : row
  })
  return { ...matrix, rows }
}

const sightingOf = (row: PastRow, { createdAt }: { createdAt: string }): Sighting => ({
  row,
  date: (!row.reused && row.date) || createdAt,
})

async function sinceOf(now: Sighting, seen: Sighting[], store: ReportStore): Promise<Since> {
  // A shard's row brings the history of its own folder.
  if (seen.length === 0 && now.row.since) return now.row.since
  // Runs on another harness count only for the time before this one was first driven.
  const firstOnThis = seen.findLastIndex(({ row }) => row.harness === now.row.harness)
  let first = now
  for (const earlier of seen.filter(({ row }, index) => index > firstOnThis || row.harness === now.row.harness)) {
    if (earlier.row.verdict !== now.row.verdict)
      return {
        date: first.date,
        change: changeOf(await filledIn(earlier.row, store), await filledIn(first.row, store)),
      }
    if (earlier.row.since) return earlier.row.since
    first = earlier
  }
  return { date: first.date }
}

/** Older rows do not say what was tested. Their records do, where those are still here. */
async function filledIn(row: PastRow, store: ReportStore): Promise<PastRow> {
  if (row.date !== undefined || row.runId === undefined) return row
  const record = await store.record(row.runId).catch(() => undefined)
  return record ? { ...row, ...recordedFieldsOf(record) } : row
}

function changeOf(before: PastRow, after: PastRow): Since['change'] {
  const isEqual = (one?: string, other?: string): boolean | undefined => (one && other ? one === other : undefined)
  const sameness = Object.entries({
    plugin: isSameRevision(before, after),
    harness: isEqual(before.harness, after.harness),
    'dsh-drive': isEqual(before.driveVersion, after.driveVersion),
    // Only a release of dsh-drive that is older than `checked` leaves it out.
    checks: before.checked?.join() === after.checked?.join(),
  })
  const those = (value: boolean | undefined): string[] => sameness.flatMap(([part, it]) => (it === value ? [part] : []))
  const unrecorded = those(undefined)
  return {
    before: circumstancesSchema.parse(before),
    after: circumstancesSchema.parse(after),
    changed: those(false),
    unrecorded: unrecorded.length > 0 ? unrecorded : undefined,
  }
}

/** A matrix that cannot be read is passed over: a history is not worth a run's report. */
async function newestFirst(store: ReportStore, baseline: Matrix | undefined): Promise<Run[]> {
  const ids = (await store.ids('matrices')).filter((id) => id !== baseline?.id)
  const stored = await pLimit(FILES_AT_ONCE).map(ids, (id) =>
    storedRun(store.path('matrices', `${id}.json`)).catch(() => []),
  )
  const given = baseline ? [{ createdAt: baseline.createdAt, bytes: 0, read: async () => baseline }] : []
  return [...stored.flat(), ...given].sort((a, b) => b.createdAt.localeCompare(a.createdAt))
}

/** Its date is near the start of the file. The file's own time is that of the last copy, so it comes second. */
async function storedRun(path: string): Promise<Run[]> {
  const file = await open(path)
  try {
    const [{ size, mtime }, { buffer }] = await Promise.all([file.stat(), file.read(Buffer.alloc(512))])
    const createdAt = /"createdAt":\s*"([^"]+)"/.exec(buffer.toString())?.[1] ?? mtime.toISOString()
    return [{ createdAt, bytes: size, read: () => readJsonIfValid(path, pastMatrixSchema) }]
  } finally {
    await file.close()
  }
}
