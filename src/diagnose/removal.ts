import type { Fault } from '../record/findings.ts'
import { listed } from '../support/wording.ts'
import type { Check } from './check.ts'

const failed = (message: string, fix?: string): Fault => ({ code: 'uninstall-failed', message, fix })

export const failedRemoval: Check<'uninstall'> = ({ uninstall: { removeFailure, uninstaller } }) => {
  const { failure, entriesLeft = [] } = uninstaller ?? {}
  return [
    failure !== undefined &&
      failed(`the uninstaller ${failure}`, 'Make the uninstaller succeed; the output shows where it stops.'),
    entriesLeft.length > 0 &&
      failed(
        `the uninstaller leaves ${listed(entriesLeft)} in the patch file`,
        'Have the uninstaller remove every entry that the installer adds.',
      ),
    removeFailure !== undefined && failed(`dsh plugin remove: ${removeFailure}`),
  ].filter((fault) => fault !== false)
}
