import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { codeOf, UsageError } from '../support/errors.ts'
import { prettyJson, sha256 } from './canonical.ts'
import type { Root } from './root.ts'

export interface Artifact {
  /** Relative to the root. */
  path: string
  sha256: string
  bytes: number
  verifiedByReadBack: true
}

/** With the hash and the extension, a name then fits the 255 bytes that file systems allow. */
const MAX_SLUG_LENGTH = 237

export function slugOf(label: string): string {
  const slug = label.toLowerCase().replaceAll(/[^a-z\d._-]+/g, '-')
  return slug.replaceAll(/^-+|(?<!-)-+$/g, '').slice(0, MAX_SLUG_LENGTH) || 'benchmark'
}

export function reportLabel(suiteName: string, targetRevision: string): string {
  return `${suiteName}-${targetRevision}.benchmark`
}

export function artifactName(label: string, contentSha256: string): string {
  return `${slugOf(label)}-${contentSha256.slice(0, 12)}.json`
}

/** Stores a document under a name made from its hash. Evidence is never replaced, so this is no atomic overwrite. */
export async function writeArtifact(root: Root, folder: string, label: string, document: unknown): Promise<Artifact> {
  const content = Buffer.from(prettyJson(document))
  const hash = sha256(content)
  const destination = await root.outputFolder('artifact folder', folder)
  const file = join(destination, artifactName(label, hash))
  await mkdir(destination, { recursive: true })
  await writeFile(file, content, { flag: 'wx', flush: true }).catch((error: unknown) => {
    if (codeOf(error) !== 'EEXIST') throw error
  })
  const stats = await lstat(file)
  if (!stats.isFile() || stats.size !== content.length || sha256(await readFile(file)) !== hash) {
    throw new UsageError(`${root.nameOf(file)}: holds something other than its name says; it was left as it is`)
  }
  return { path: root.nameOf(file), sha256: hash, bytes: content.length, verifiedByReadBack: true }
}
