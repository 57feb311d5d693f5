import type { Check } from './check.ts'

const MAX_SHOWN = 3

/** dsh catches a listener's error and goes on, so the plugin loses its work and nobody is told. */
export const swallowedListenerErrors: Check<'smoke'> = ({ smoke }) =>
  smoke.boot?.listenerErrors.slice(0, MAX_SHOWN).map((message) => ({ code: 'listener-failed', message })) ?? []
