import { NOT_REGISTERED } from '../capability.ts'
import type { Review } from './review.ts'

/** `auto` starts in headless, and moves to web when what the plugin lacks is there. */
export const tryWebProfile: Review = async (attempt, again) => {
  if (attempt.job.profile !== 'auto' || attempt.dsh.profile === 'web') return attempt
  const { faults, wanted } = attempt
  const waits = faults.some(({ code }) => code === 'service-missing') && wanted.services.size > 0
  const missesRows = faults.some(({ code }) => code === 'patch-ineffective') && wanted.rows.size > 0
  // A plugin can also wait in a nested fiber, and then only its tools are missing.
  const missesTools = faults.some(({ cause }) => cause === NOT_REGISTERED)
  if (!waits && !missesRows && !missesTools) return attempt

  const web = await attempt.control('web')
  const nestedWaits = attempt.smoke?.evidence.snapshot?.rows.flatMap(({ name, nestedMissing }) =>
    attempt.tree.ownRows.some((row) => row.name === name) ? nestedMissing : [],
  )
  const webHasIt =
    (waits && [...wanted.services].some((service) => web.services.includes(service))) ||
    (missesRows && [...wanted.rows].some((id) => web.rows.some((row) => row.id === id))) ||
    (missesTools && nestedWaits?.some((service) => web.services.includes(service)))
  if (webHasIt) return again(attempt, { profile: 'web' })
  if (waits && web.problem !== undefined && web.services.length === 0) {
    const unknown = `; whether the web profile does is unknown, as it fails with no plugin installed: ${web.problem}`
    attempt.reviseFaults((fault) => [
      fault.code === 'service-missing' ? { code: 'harness-broken', message: fault.message + unknown } : fault,
    ])
  }
  return attempt
}
