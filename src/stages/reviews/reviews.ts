import { listed } from '../../support/wording.ts'
import { severityOf } from '../../record/findings.ts'
import { placeBlame } from './companions.ts'
import { confirmControl, freePorts, retryNetwork } from './environment.ts'
import { blameHostCopies } from './host-copies.ts'
import { tryPlaceholders } from './needs-config.ts'
import { tryWebProfile } from './profile.ts'
import { errorsOf, isGate, type Review } from './review.ts'

/** Says whether a wider version range is all that a refused plugin needs. */
const adviseOnGate: Review = async (attempt) => {
  const behind = listed([...new Set(errorsOf(attempt).map(({ code }) => code))])
  const unproven = attempt.smoke === undefined || attempt.faults.some((fault) => severityOf(fault) === 'unknown')
  const widen = `Widen \`engines.dsh\`, or the \`@deepseek-ai/dsh*\` peer ranges, to include ${attempt.job.harness.version}.`
  const advice = behind
    ? {
        cause: 'the version range is too narrow, and there is a fault behind it',
        fix: `${widen} That is not enough: with the gate lifted it fails with ${behind}.`,
      }
    : unproven
      ? { cause: 'the version range is too narrow', fix: widen }
      : {
          cause: 'it needs only a wider version range',
          fix: `${widen} That is all it needs: with the gate lifted it loads and completes a turn.`,
        }
  attempt.reviseFaults((fault) => [isGate(fault) ? { ...fault, ...advice } : fault])
  return attempt
}

/** In order: first whether the fault is real, then whose it is. */
export const REVIEWS: Review[] = [
  retryNetwork,
  tryWebProfile,
  confirmControl,
  freePorts,
  tryPlaceholders,
  blameHostCopies,
  placeBlame,
  adviseOnGate,
]
