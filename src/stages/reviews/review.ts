import { isError, type Fault, type StageName } from '../../record/findings.ts'
import type { Attempt, Variation } from '../attempt.ts'

/**
 * Drives again in a new sandbox, as `from` did but for `changes`, through the stage `last` or to the end.
 * An `experiment` leaves out the stages that a target's settings add.
 */
export type Again = (
  from: Attempt,
  changes: Variation,
  options?: { last?: StageName; experiment?: boolean },
) => Promise<Attempt>

/** A second opinion on an attempt that has faults. It returns the attempt that stands. */
export type Review = (attempt: Attempt, again: Again) => Promise<Attempt>

/** A refused version range is lifted, and says nothing about how the rest of the drive went. */
export const isGate = ({ code, stage }: Fault & { stage?: StageName }): boolean =>
  code === 'harness-incompatible' && stage === 'install'

export const errorsOf = ({ faults }: Attempt): Attempt['faults'] =>
  faults.filter((fault) => isError(fault) && !isGate(fault))

/** Equal for the same fault in two attempts, whose paths, ports and ids differ. */
export function signatureOf({ code, cause, message }: Fault): string {
  return `${code} ${(cause ?? message).replaceAll(/[\da-f-]{8,}|\d+/g, '0')}`
}

export const hasFault = (attempt: Attempt, fault: Fault): boolean =>
  attempt.faults.some((it) => signatureOf(it) === signatureOf(fault))
