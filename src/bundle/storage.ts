import { z } from 'zod'
import { messageOf, UsageError } from '../support/errors.ts'
import { matrixSchema, type Matrix } from '../record/matrix.ts'
import { recordSchema, type DriveRecord } from '../record/record.ts'
import type { Context, Domain } from './dsh-api.ts'

const latestSchema = z.looseObject({ matrixId: z.string(), createdAt: z.string() })
// One value that its schema refuses would keep the whole domain from opening, so values are checked when they are read.
const anyTable = { valueSchema: z.unknown() }

/** dsh-test-drive's domain, which dsh-score reads while a plugin holds it open. */
const DOMAIN = {
  name: 'test_drive',
  version: 1,
  tables: { runs: anyTable, matrices: anyTable },
  global: { schema: latestSchema, initial: { matrixId: '', createdAt: '' } },
}

/** The records in the domain, while we or dsh-test-drive hold it open. A damaged one is left out. */
export function storedRecords(ctx: Context): DriveRecord[] {
  const entries = ctx.get('storageDomain')?.get(DOMAIN.name)?.table('runs').entries() ?? []
  return [...entries].flatMap(([, value]) => recordSchema.safeParse(value).data ?? [])
}

/** Records and matrices in dsh's storage. Where there is none, they last until we are unloaded. */
export class Storage {
  readonly #unstored = new Map<string, DriveRecord | Matrix>()
  #domain: Promise<Domain | undefined> | undefined
  #whyNoDomain = 'this profile has no storage service'
  #latest: { matrixId?: string; runId?: string } = {}

  constructor(ctx: Context) {
    // A top-level inject would leave our row pending in a profile that has no storage.
    ctx.inject(['storageDomain'], (scope) =>
      scope.effect(() => {
        const opening = (this.#domain = scope
          .get('storageDomain')
          ?.open(DOMAIN)
          .catch((error: unknown) => {
            this.#whyNoDomain = `its storage does not open (${messageOf(error)})`
            ctx.logger.warn(`dsh-drive: ${this.#whyNoDomain}`)
            return undefined
          }))
        return async () => {
          this.#domain = undefined
          await (await opening)?.close()
        }
      }),
    )
  }

  /** A sentence for a result that is not stored, else nothing. */
  async notice(): Promise<string | undefined> {
    return (await this.#domain) ? undefined : `Nothing is kept once dsh stops: ${this.#whyNoDomain}.`
  }

  async save(records: DriveRecord[], matrix?: Matrix): Promise<void> {
    const domain = await this.#domain
    const put = async (table: string, id: string, value: DriveRecord | Matrix): Promise<unknown> =>
      domain ? domain.table(table).put(id, value) : this.#unstored.set(id, value)
    for (const record of records) await put('runs', record.run.runId, record)
    this.#latest.runId = records.at(-1)?.run.runId ?? this.#latest.runId
    if (!matrix) return
    await put('matrices', matrix.id, matrix)
    await domain?.global.set({ matrixId: matrix.id, createdAt: matrix.createdAt })
    this.#latest.matrixId = matrix.id
  }

  /** With no id: the latest matrix, else the latest run. */
  async read(given?: string): Promise<DriveRecord | Matrix> {
    const domain = await this.#domain
    const id =
      given ||
      latestSchema.safeParse(domain?.global.get()).data?.matrixId ||
      this.#latest.matrixId ||
      this.#latest.runId
    if (id === undefined) throw new UsageError('nothing has been driven yet; call test_drive, or run /testdrive')
    const isRun = id.startsWith('tdr_')
    const stored = this.#unstored.get(id) ?? domain?.table(isRun ? 'runs' : 'matrices').get(id)
    if (stored === undefined) throw new UsageError(`no run or matrix has the id "${id}"`)
    const parsed = (isRun ? recordSchema : matrixSchema).safeParse(stored)
    if (!parsed.success) throw new UsageError(`${id} is damaged: ${z.prettifyError(parsed.error)}`)
    return parsed.data
  }
}
