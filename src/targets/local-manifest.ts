import { createReadStream } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { readJsonIfValid } from '../support/files.ts'
import type { Spec } from './spec.ts'

const manifestSchema = z.object({ name: z.string(), dsh: z.object({ client: z.unknown().optional() }).catch({}) })
type LocalManifest = z.infer<typeof manifestSchema>
const MAX_MANIFEST_BYTES = 2 ** 20

/** The package.json of a local folder or tarball. One that cannot be read is for the install to report. */
export async function localManifest({
  kind,
  location,
  integration,
  problem,
}: Spec): Promise<LocalManifest | undefined> {
  if (integration || problem !== undefined || !isAbsolute(location)) return undefined
  if (kind === 'path') return readJsonIfValid(join(location, 'package.json'), manifestSchema)
  return kind === 'tarball' ? manifestInTarball(location).catch(() => undefined) : undefined
}

async function manifestInTarball(file: string): Promise<LocalManifest | undefined> {
  const { entries } = await import('tar')
  for await (const entry of entries(createReadStream(file)))
    if (/^(?:\.\/)?[^/]+\/package\.json$/.test(entry.path) && entry.size <= MAX_MANIFEST_BYTES)
      return manifestSchema.parse(JSON.parse(await entry.text()))
  return undefined
}
