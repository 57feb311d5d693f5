import { basename } from 'node:path'
import { z } from 'zod'
import { readText } from '../support/files.ts'
import { prettyJson, sha256 } from './canonical.ts'
import { parseDocument, validate } from './document.ts'
import { REPORT_KIND, type Report } from './measure.ts'

const MAX_REPORT_BYTES = 64 * 2 ** 20

/** The format lets a report describe itself badly; only its figures must be sound. */
const label = z.string().nullable().catch(null)
const details = z.record(z.string(), z.unknown()).catch({})

export const reportKindSchema = z.object({
  kind: z.literal(REPORT_KIND, `must be ${REPORT_KIND}; this is not a benchmark report`),
  schemaVersion: z.literal(1),
})

export const reportTargetSchema = z
  .object({ name: label, revision: label, fingerprint: label })
  .catch({ name: null, revision: null, fingerprint: null })

const contentSchema = z.object({
  suite: z.object({ name: z.string(), revision: label }),
  target: reportTargetSchema,
  environment: details,
  runner: details,
  cases: z.array(
    z.object({
      id: z.string(),
      argvSha256: label,
      stdinSha256: label,
      summary: z.object({
        passRate: z.number().min(0).max(1),
        medianLatencyNs: z.number().min(0),
        stableOutput: z.boolean(),
      }),
    }),
  ),
})

/** The parts of a report that a comparison reads. */
export interface StoredReport extends z.infer<typeof contentSchema> {
  sha256: string
  /** Whether its file is named after other content. */
  edited: boolean
}

export async function readReport(file: string): Promise<StoredReport> {
  const text = await readText(file, MAX_REPORT_BYTES, { keepBom: true })
  const document = parseDocument(text, file)
  validate(document, file, reportKindSchema)
  const hash = sha256(text)
  const named = /-([\da-f]{12})(?:\.benchmark-report)?\.json$/.exec(basename(file))?.[1]
  // A checkout or a formatter may have changed the bytes and nothing else.
  const edited = named !== undefined && !hash.startsWith(named) && !sha256(prettyJson(document)).startsWith(named)
  return { ...validate(document, file, contentSchema), sha256: hash, edited }
}

/** A fresh report as `readReport` would give it back, to compare it without writing it. */
export function asStored(report: Report): StoredReport {
  return { ...contentSchema.parse(report), sha256: sha256(prettyJson(report)), edited: false }
}
