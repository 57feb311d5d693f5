import { listed } from '../../support/wording.ts'
import { errorsOf, hasFault, type Review } from './review.ts'

/**
 * A plugin's own copy of a harness package replaces the harness's. Many do no harm, so copies get the blame
 * only when the failure goes away without them.
 */
export const blameHostCopies: Review = async (attempt, again) => {
  const errors = errorsOf(attempt).filter(
    ({ stage }) => stage === 'smoke' || stage === 'client' || stage === 'capability',
  )
  const { copies } = attempt
  if (errors.length === 0 || copies.length === 0) return attempt
  const without = await again(attempt, { withoutCopies: copies }, { last: errors.at(-1)?.stage })
  const wasNeeded = without.faults.some(({ code }) => code === 'module-not-found')
  if (!without.smoke || wasNeeded || errors.some((fault) => hasFault(without, fault))) return attempt

  const declared = copies.filter((name) => attempt.packages.some(({ manifest }) => name in manifest.dependencies))
  const names = listed(declared.length > 0 ? declared : copies)
  const [first] = errors
  const shadowed = {
    code: 'host-shadowed',
    message: `the plugin brings its own ${names}, which replaces the harness's: ${first?.message}`,
    cause: `it brings its own ${names}`,
  } as const
  attempt.reviseFaults((fault) =>
    fault.message === first?.message
      ? [shadowed]
      : errors.some(({ message }) => message === fault.message)
        ? []
        : [fault],
  )
  return attempt
}
