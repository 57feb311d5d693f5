// Which plugin a verdict is about, exactly.
import { z } from 'zod'
import { digestOf } from '../support/digest.ts'
import type { DriveRecord } from './record.ts'

export const revisionSchema = z.object({
  /** The version in its package.json. */
  version: z.string().optional(),
  commit: z.string().optional(),
  /** Of a folder or a tarball, whose version need not change when it does. */
  digest: z.string().optional(),
})
export type Revision = z.infer<typeof revisionSchema>

/** Also of a plugin whose install failed, if it is known what the spec stood for. */
export function packageOfTarget({ kind, resolved, content }: DriveRecord['target']): Revision & { package?: string } {
  const [, name, version] = (kind === 'npm' && /^(.+)@(.+)$/.exec(content ?? '')) || []
  const bytes = kind === 'path' || kind === 'tarball' ? (content ?? resolved?.integrity) : undefined
  return {
    package: resolved?.packageName ?? name,
    version: resolved?.packageVersion ?? version,
    commit: resolved?.commit ?? (kind === 'repo' ? content : undefined),
    digest: bytes && digestOf(bytes).slice(0, 12),
  }
}

/** Nothing if one side does not say. */
export function isSameRevision(a: Revision, b: Revision): boolean | undefined {
  const [mark] = (['commit', 'digest'] as const).filter((key) => a[key] ?? b[key])
  const pairs = [[a.version, b.version], ...(mark ? [[a[mark], b[mark]]] : [])]
  if (pairs.some(([one, other]) => one && other && one !== other)) return false
  return pairs.at(-1)?.every(Boolean) || undefined
}

/** Such as "1.2.0 (4f2a9c1)". */
export function revisionText({ version, commit }: Revision): string {
  const short = commit?.slice(0, 7)
  return version && short ? `${version} (${short})` : (version ?? short ?? '')
}
