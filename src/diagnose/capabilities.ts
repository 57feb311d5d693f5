import type { Fault } from '../record/findings.ts'
import { listed } from '../support/wording.ts'
import type { Check } from './check.ts'

export const NOT_REGISTERED = 'a tool or command is not registered'

/** Each call that did not give what the target says. Those that are not there at all are one fault. */
export const capabilities: Check<'capability'> = ({ capability: { calls } }) => {
  const failed = calls
    .filter(({ result }) => result.status === 'failed')
    .map(({ label, result }): Fault => ({ code: 'capability-failed', message: `${label} ${result.detail}` }))
  const [absent, ...others] = calls.filter(({ result }) => result.status === 'not-registered')
  if (!absent) return failed
  const likewise = others.length > 0 ? ` (like ${listed([...new Set(others.map(({ label }) => label))])})` : ''
  const message = `${absent.label}${likewise} ${absent.result.detail}`
  return [...failed, { code: 'capability-failed', message, cause: NOT_REGISTERED }]
}
