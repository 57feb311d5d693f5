import { isAbsolute } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import { compactJson, prettyJson, sha256 } from './canonical.ts'
import { parseDocument, refuseSecrets, validate } from './document.ts'

export const MAX_MANIFEST_BYTES: number = 2 ** 20

const id = z
  .string()
  .regex(/^[A-Za-z\d][\w.@/+:-]{0,127}$/, 'must be 1 to 128 of A-Z a-z 0-9 . _ @ / + : -, a letter or digit first')
const argument = z.string().refine((text) => !text.includes('\0'), 'must not contain a NUL character')
const relativePath = argument.refine((path) => path.trim() !== '' && !isAbsolute(path), 'must be a relative path')
const digest = z.string().regex(/^[\da-f]{64}$/, 'must be 64 lowercase hex digits')
const integer = (min: number, max: number): z.ZodInt => z.int().min(min).max(max)

/** In this format null counts as absent. */
function orDefault<T>(schema: z.ZodType<T>, fallback: T): z.ZodType<T> {
  return schema.nullish().transform((value) => value ?? fallback)
}

const caseSchema = z.object({
  id,
  argv: z.array(argument),
  stdinJsonl: z.array(z.unknown()).optional(),
  expected: z
    .object({
      exitCode: orDefault(integer(0, 255), 0),
      stdoutSha256: digest.optional(),
      stderrSha256: digest.optional(),
      stdoutJsonlLines: integer(0, 1_000_000)
        .nullable()
        .transform((lines) => lines ?? 0)
        .optional(),
    })
    .refine(
      (it) => (it.stdoutSha256 ?? it.stderrSha256 ?? it.stdoutJsonlLines) !== undefined,
      'needs stdoutSha256, stderrSha256 or stdoutJsonlLines',
    ),
})

const manifestSchema = z.object({
  schemaVersion: z.literal(1),
  suite: z.object({ name: id, revision: id }),
  target: z.object({ files: z.array(relativePath).min(1), name: id, revision: id }),
  runner: z.object({
    executable: relativePath,
    cwd: orDefault(relativePath, '.'),
    warmup: orDefault(integer(0, 20), 1),
    repeat: orDefault(integer(1, 100), 5),
    timeoutMs: orDefault(integer(100, 300_000), 30_000),
    maxOutputBytes: orDefault(integer(1, 16 * 2 ** 20), 2 ** 20),
    concurrency: orDefault(integer(1, 8), 1),
  }),
  scorer: z.object({
    version: z.literal('dsh-benchmark-scorer/1'),
    minPassRate: orDefault(z.number().min(0).max(1), 1),
    maxMedianLatencyRegressionPct: orDefault(z.number().min(0).max(1000), 20),
    requireStableOutput: orDefault(z.boolean(), true),
  }),
  cases: z
    .array(caseSchema)
    .min(1)
    .superRefine((cases, context) => {
      const seen = new Set<string>()
      for (const [index, { id }] of cases.entries()) {
        if (seen.has(id)) context.addIssue({ code: 'custom', path: [index, 'id'], message: `${id} is used twice` })
        seen.add(id)
      }
    }),
})

/** A manifest with its defaults filled in, and the hash of its bytes. */
export type Manifest = z.infer<typeof manifestSchema> & { sha256: string }
export type BenchCase = z.infer<typeof caseSchema>
export type Scorer = Manifest['scorer']

/** What a report may say about a case: its inputs appear only as sizes and hashes. */
export interface CaseDigest {
  id: string
  argvCount: number
  argvSha256: string
  stdinBytes: number
  stdinSha256: string
  expected: BenchCase['expected']
}

export async function readManifest(file: string): Promise<Manifest> {
  return parseManifest(await readText(file, MAX_MANIFEST_BYTES, { keepBom: true }), file)
}

export function parseManifest(text: string, name: string): Manifest {
  const bytes = Buffer.byteLength(text)
  if (bytes > MAX_MANIFEST_BYTES) {
    throw new UsageError(`${name}: ${bytes} bytes is over the limit of ${MAX_MANIFEST_BYTES}`)
  }
  return { ...validate(parseDocument(text, name, refuseSecrets), name, manifestSchema), sha256: sha256(text) }
}

export function stdinOf({ stdinJsonl }: BenchCase): Buffer {
  return Buffer.from(stdinJsonl ? `${stdinJsonl.map(compactJson).join('\n')}\n` : '')
}

export function digestCase(benchCase: BenchCase): CaseDigest {
  const stdin = stdinOf(benchCase)
  return {
    id: benchCase.id,
    argvCount: benchCase.argv.length,
    argvSha256: sha256(prettyJson(benchCase.argv)),
    stdinBytes: stdin.length,
    stdinSha256: sha256(stdin),
    expected: benchCase.expected,
  }
}
