import type { Fault } from '../record/findings.ts'
import type { EvidenceWith } from '../stages/evidence.ts'
import type { Neighbours } from '../stages/install/neighbours.ts'
import { listed } from '../support/wording.ts'
import type { Check } from './check.ts'

/** What an installer does to the other entries of the patch file, and to its own when it runs again. */
export function installerEdits({ install: { installer } }: EvidenceWith<'install'>): Fault[] {
  const faults = worstDamage(installer?.neighbours, 'installing')
  if (!installer?.addedAgain.length) return faults
  const message = `installing again adds ${listed(installer.addedAgain)} a second time`
  return [...faults, { code: 'patch-duplicated', message, cause: 'installing again duplicates its entry' }]
}

export const uninstallerEdits: Check<'uninstall'> = ({ install, uninstall }) => {
  // What the install already did is reported there.
  const [known] = worstDamage(install?.installer?.neighbours, 'uninstalling')
  return worstDamage(uninstall.uninstaller?.neighbours, 'uninstalling').filter((it) => it.message !== known?.message)
}

function worstDamage(neighbours: Neighbours | undefined, when: string): Fault[] {
  if (!neighbours) return []
  const { lost, changed, reordered, lostComments, rewrittenLine } = neighbours
  const damaged = (verb: string, ids: string[]): Fault[] => [
    { code: 'patch-damaged', message: `${when} ${verb} other entries of the patch file: ${listed(ids)}` },
  ]
  if (lost.length > 0) return damaged('loses', lost)
  if (changed.length > 0) return damaged('changes', changed)
  if (reordered) return damaged('reorders', reordered)
  if (lostComments.length > 0) {
    const message = `${when} loses comments of the patch file: ${listed(lostComments, 2)}`
    return [{ code: 'patch-reformatted', message, cause: 'it loses comments' }]
  }
  if (rewrittenLine === undefined) return []
  const what = rewrittenLine === '' ? 'a blank line' : `the line \`${rewrittenLine.trim()}\``
  const message = `${when} rewrites or moves ${what} of the patch file`
  return [{ code: 'patch-reformatted', message, cause: 'it reformats other entries' }]
}
