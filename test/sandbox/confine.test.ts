import { expect, test } from 'vitest'
import { whyNoConfinement } from '../../src/sandbox/confine.ts'
import { scratchFolders } from '../support/scratch.ts'
import { putOnPath } from '../support/user.ts'

const scratch = scratchFolders()

test.runIf(process.platform === 'linux').for([
  ['setting up uid map: Permission denied', true],
  ['loopback: Failed RTM_NEWADDR: Operation not permitted', true],
  ['Creating new namespace failed: Operation not permitted', false],
])('a bubblewrap that says "%s" is stopped by AppArmor: %s', async ([said, isAppArmor]) => {
  putOnPath(scratch(), 'bwrap', `echo "bwrap: ${said}" >&2; exit 1`)
  const why = await whyNoConfinement()
  expect(why).toContain(said)
  expect(why.includes('sysctl kernel.apparmor_restrict_unprivileged_userns=0')).toBe(isAppArmor)
})
