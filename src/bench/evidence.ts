// Checks of a manifest or a report that is given as text. They touch no file and run nothing.
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'
import { artifactName, reportLabel, slugOf } from './artifact.ts'
import { prettyJson, sha256 } from './canonical.ts'
import { parseDocument, refuseSecrets, validate, type KeyRule } from './document.ts'
import { digestCase, parseManifest } from './manifest.ts'
import { reportKindSchema, reportTargetSchema } from './stored-report.ts'

const MAX_INLINE_REPORT_BYTES = 2 * 2 ** 20
const RAW_DATA_KEY = /^(?:argv|stdin|command|raw|stdoutText|stderrText|outputBody)$/i

const addressedSchema = z.object({
  suite: z.object({ name: z.string(), revision: z.string().nullable().catch(null) }),
  target: reportTargetSchema,
  cases: z.array(z.unknown()),
  passed: z.boolean().catch(false),
})

/** The manifest with its defaults filled in, and its paths and inputs reduced to hashes. */
export function lintManifest(manifestJson: string): Record<string, unknown> {
  const manifest = parseManifest(manifestJson, 'manifestJson')
  const { name, revision, files } = manifest.target
  const { executable, cwd, ...limits } = manifest.runner
  return {
    schemaVersion: 1,
    manifestSha256: manifest.sha256,
    suite: manifest.suite,
    target: { name, revision, fileCount: files.length, filesSha256: sha256(prettyJson(files)) },
    runner: { executableRefSha256: sha256(executable), cwdRefSha256: sha256(cwd), ...limits },
    scorer: manifest.scorer,
    cases: manifest.cases.map(digestCase),
  }
}

/** The hash and file names of a report that holds no secret and no raw input or output. Scores are taken as given. */
export function addressReport(reportJson: string): Record<string, unknown> {
  const bytes = Buffer.byteLength(reportJson)
  if (bytes > MAX_INLINE_REPORT_BYTES) {
    throw new UsageError(`reportJson: ${bytes} bytes is over the limit of ${MAX_INLINE_REPORT_BYTES}`)
  }
  const document = parseDocument(reportJson, 'reportJson', refusePrivateData)
  const { schemaVersion, kind } = validate(document, 'reportJson', reportKindSchema)
  const { suite, target, cases, passed } = validate(document, 'reportJson', addressedSchema)
  const reportSha256 = sha256(reportJson)
  return {
    schemaVersion,
    kind,
    reportSha256,
    bytes,
    suite,
    target,
    caseCount: cases.length,
    passed,
    // dsh-benchmark's name for it, which is not the one that a run writes.
    filename: `${slugOf(suite.name)}-${reportSha256.slice(0, 12)}.benchmark-report.json`,
    artifactFilename: target.revision && artifactName(reportLabel(suite.name, target.revision), reportSha256),
    verifiedByRecomputation: true,
  }
}

const refusePrivateData: KeyRule = (key, value) =>
  RAW_DATA_KEY.test(key) ? 'a report must not hold raw input or output' : refuseSecrets(key, value)
