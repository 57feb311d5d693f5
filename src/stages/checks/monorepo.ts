import { bundleSubfolders, readManifest } from '../../harness/add-package.ts'
import type { Fault } from '../../record/findings.ts'
import { listed } from '../../support/wording.ts'
import type { Spec } from '../../targets/spec.ts'
import type { Attempt } from '../attempt.ts'
import { fetchRepository } from '../sources.ts'

export const NO_BUNDLE = { code: 'no-bundle', cause: 'package.json declares no dsh.bundle' } as const

/** If the spec is the root of a monorepo and no plugin itself, the fault that names its plugins. */
export async function monorepoFault(
  spec: Spec,
  { sandbox, job }: Attempt,
  installedFolder?: string,
): Promise<Fault | undefined> {
  // The source, since a root often cannot be installed, or leaves its subfolders out.
  const root =
    spec.kind === 'repo'
      ? await fetchRepository(spec, sandbox, job.settings)
      : spec.kind === 'path'
        ? spec.location
        : installedFolder
  if (root === undefined || (await readManifest(root))?.dsh.bundle) return undefined
  const subfolders = await bundleSubfolders(root)
  if (subfolders.length === 0) return undefined
  const example = spec.kind === 'repo' ? `#path:/${subfolders[0]}` : `${spec.text}/${subfolders[0]}`
  return {
    ...NO_BUNDLE,
    message: `${spec.text} declares no dsh.bundle; these subfolders do: ${listed(subfolders)}`,
    fix: `Drive a subfolder, as with \`${example}\`.`,
  }
}
