import { readdir, rm } from 'node:fs/promises'
import { evidencePath, type ReportStore } from './store.ts'

/**
 * Drops all but the newest `keep` matrices, with the records, evidence and screenshots that only they use. A record that is in
 * no matrix stays: it is a live run's, or a killed one's that `--resume` will continue.
 */
export async function pruneStore(store: ReportStore, keep: number): Promise<{ matrices: number; records: number }> {
  const latest = store.hasMatrix() ? await store.matrix() : undefined
  const stored: { id: string; createdAt: string; runIds: string[] }[] = []
  // A matrix that cannot be read stops us here, before anything that it may use is gone.
  for (const id of await store.ids('matrices')) {
    const { createdAt, rows } = await store.matrix(id)
    if (id !== latest?.id) stored.push({ id, createdAt, runIds: rows.flatMap(({ runId }) => runId ?? []) })
  }
  stored.sort((a, b) => b.createdAt.localeCompare(a.createdAt))
  const older = stored.splice(latest ? keep - 1 : keep)

  const unused = new Set(older.flatMap(({ runIds }) => runIds))
  for (const { runId } of latest?.rows ?? []) unused.delete(runId ?? '')
  for (const { runIds } of stored) for (const runId of runIds) unused.delete(runId)

  const drop = (...path: string[]): Promise<void> => rm(store.path(...path), { force: true })
  // Matrices go last, so that a second try finishes what an interrupted one began.
  for (const name of await readdir(store.path('screenshots')).catch(() => []))
    if (unused.has(/^(\w+)(?:-\d+)?\.png$/.exec(name)?.[1] ?? '')) await drop('screenshots', name)
  for (const runId of unused) await Promise.all([drop(evidencePath(runId)), drop('runs', `${runId}.json`)])
  for (const { id } of older) {
    await drop('matrices', `${id}.md`)
    await drop('matrices', `${id}.json`)
  }
  return { matrices: older.length, records: unused.size }
}
