import { existsSync, statSync } from 'node:fs'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import pLimit from 'p-limit'
import { codeOf, messageOf, UsageError } from '../support/errors.ts'
import { FILES_AT_ONCE, readJson, writeFile, writeJson } from '../support/files.ts'
import { matrixIdSchema, matrixSchema, type Matrix } from './matrix.ts'
import { recordSchema, runIdSchema, type DriveRecord } from './record.ts'

export const DEFAULT_OUT = '.dsh-drive'

/** What was observed in a drive that did not pass. */
export const evidencePath = (runId: string): string => `evidence/${runId}.json`

/** The screenshots of the page in use are numbered from 1. */
export const screenshotPath = (runId: string, number?: number): string =>
  `screenshots/${runId}${number === undefined ? '' : `-${number}`}.png`

/** The matrix that a user names: an id in `store`, another output folder, or a matrix's JSON file. */
export async function namedMatrix(name: string, store: ReportStore): Promise<Matrix> {
  if (!existsSync(name)) {
    if (name.startsWith('tdm_')) return store.withPackages(await store.matrix(name))
    throw new UsageError(`${name} is not an output folder, a matrix file or a matrix id`)
  }
  const isFolder = statSync(name).isDirectory()
  const folder = isFolder ? name : basename(dirname(resolve(name))) === 'matrices' ? join(name, '../..') : dirname(name)
  const own = new ReportStore(folder)
  return own.withPackages(await (isFolder ? own.matrix() : readJson(name, matrixSchema)))
}

const SUBFOLDERS = ['runs', 'matrices', 'badges', 'screenshots', 'bench']
const TOP_FILES = ['matrix.json', 'matrix.md', 'matrix.html']

const WRITE_FAULTS: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'nothing can be created there',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'it is a file, not a folder',
  ENOTDIR: 'a part of that path is a file, not a folder',
}

async function tryWriting(folder: string): Promise<void> {
  const missing: string[] = []
  for (let path = folder; !existsSync(path) && path !== dirname(path); path = dirname(path)) missing.unshift(path)
  // One level at a time, as Node's recursive mkdir never ends in a place like /proc. Another run may be first.
  for (const path of missing) await mkdir(path).catch((error: Error) => existsSync(path) || Promise.reject(error))
  const trial = join(folder, `.trial-${crypto.randomUUID()}`)
  await writeFile(trial, 'trial', { durable: false })
  await rm(trial)
}

/** The output folder: `runs/`, `matrices/`, `screenshots/`, and the latest matrix at the top. */
export class ReportStore {
  readonly folder: string

  constructor(folder: string) {
    this.folder = resolve(folder)
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts)
  }

  /** Creates the folder and tries a write in it, so that a run never finds out at its end that it can keep nothing. */
  async ensureWritable(): Promise<void> {
    const refusal = (path: string, cause: string): UsageError =>
      new UsageError(`cannot write to ${path}: ${cause}; choose another output folder with --out`)
    for (const folder of [this.folder, ...SUBFOLDERS.map((name) => this.path(name)).filter(existsSync)]) {
      await tryWriting(folder).catch((error: unknown) => {
        throw refusal(folder, WRITE_FAULTS[codeOf(error) ?? ''] ?? messageOf(error))
      })
    }
    for (const file of TOP_FILES.map((name) => this.path(name)))
      if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw refusal(file, 'it is a folder')
  }

  async saveRecord(record: DriveRecord): Promise<void> {
    await writeJson(this.path('runs', `${record.run.runId}.json`), record)
  }

  async saveMatrix(matrix: Matrix): Promise<void> {
    await writeJson(this.path('matrices', `${matrix.id}.json`), matrix)
    await writeJson(this.path('matrix.json'), matrix)
  }

  async record(id: string): Promise<DriveRecord> {
    return readJson(this.#existing('runs', runIdSchema.safeParse(id).success, id), recordSchema)
  }

  async recordsOf({ rows }: Pick<Matrix, 'rows'>): Promise<DriveRecord[]> {
    const records: DriveRecord[] = []
    for (const { runId } of rows) if (runId !== undefined) records.push(await this.record(runId))
    return records
  }

  /** Rows of dsh-drive 0.1.0 do not name their package. Their records do, where those are still here. */
  async withPackages(matrix: Matrix): Promise<Matrix> {
    const rows = await pLimit(FILES_AT_ONCE).map(matrix.rows, async (row) => {
      if (row.checked || row.package !== undefined || row.runId === undefined) return row
      const resolved = (await this.record(row.runId).catch(() => undefined))?.target.resolved
      return resolved ? { ...row, package: resolved.packageName } : row
    })
    return { ...matrix, rows }
  }

  /** What `pick` takes from every record that can be read. The records are not held, as there can be thousands. */
  async fromRecords<T>(pick: (record: DriveRecord, runId: string) => T[]): Promise<T[]> {
    const picked = await pLimit(FILES_AT_ONCE).map(await this.ids('runs'), async (runId) => {
      const record = await this.record(runId).catch(() => undefined)
      return record ? pick(record, runId) : []
    })
    return picked.flat()
  }

  /** The matrix with this id, or the latest. */
  async matrix(id?: string): Promise<Matrix> {
    if (id !== undefined)
      return readJson(this.#existing('matrices', matrixIdSchema.safeParse(id).success, id), matrixSchema)
    if (!this.hasMatrix()) throw new UsageError(`no matrix in ${this.folder}; drive something first, or pass --out`)
    return readJson(this.path('matrix.json'), matrixSchema)
  }

  /** The record or the matrix with this id, or the latest matrix. */
  async stored(id?: string): Promise<DriveRecord | Matrix> {
    return id?.startsWith('tdr_') ? this.record(id) : this.matrix(id)
  }

  hasMatrix(): boolean {
    return existsSync(this.path('matrix.json'))
  }

  async ids(kind: 'runs' | 'matrices'): Promise<string[]> {
    const names = await readdir(this.path(kind)).catch(() => [])
    return names.flatMap((name) => /^(td[rm]_[\da-f]{24})\.json$/.exec(name)?.[1] ?? [])
  }

  #existing(kind: 'runs' | 'matrices', wellFormed: boolean, id: string): string {
    if (!wellFormed) throw new UsageError(`"${id}" is not an id: expected tdr_ or tdm_ and 24 hex digits`)
    const path = this.path(kind, `${id}.json`)
    if (!existsSync(path)) throw new UsageError(`no ${id} in ${this.folder}`)
    return path
  }
}
