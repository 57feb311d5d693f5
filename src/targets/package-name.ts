import { createReadStream } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { readJsonIfValid } from '../support/files.ts'
import type { Spec } from './spec.ts'

const manifestSchema = z.object({ name: z.string() })
const MAX_MANIFEST_BYTES = 2 ** 20

/** The name in the package.json of a local folder or tarball. One that cannot be read is for the install to report. */
export async function localPackageName({ kind, location, integration, problem }: Spec): Promise<string | undefined> {
  if (integration || problem !== undefined || !isAbsolute(location)) return undefined
  if (kind === 'path') return (await readJsonIfValid(join(location, 'package.json'), manifestSchema))?.name
  return kind === 'tarball' ? nameInTarball(location).catch(() => undefined) : undefined
}

async function nameInTarball(file: string): Promise<string | undefined> {
  const { entries } = await import('tar')
  for await (const entry of entries(createReadStream(file)))
    if (/^(?:\.\/)?[^/]+\/package\.json$/.test(entry.path) && entry.size <= MAX_MANIFEST_BYTES)
      return manifestSchema.parse(JSON.parse(await entry.text())).name
  return undefined
}
