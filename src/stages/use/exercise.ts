import { isAbsolute } from 'node:path'
import type { Target } from '../../targets/target.ts'

/** Which made-up calls a drive makes, and where. */
export type Exercise =
  | { calls: 'none'; why: string }
  | { calls: 'own'; offline: boolean }
  | { calls: 'all' }
  | { calls: 'named'; names: string[] }

export interface Surroundings {
  /** Whether `forwardEnv`, `env`, `config` or `overlay` gives dsh a secret. */
  hasSecret: boolean
  /** Why dsh cannot be run under bubblewrap with no network. */
  whyNotOffline(): Promise<string | undefined>
}

/** A call can act on the world, so unasked it is made only where it has neither credentials nor a stranger's network. */
export async function exerciseOf(
  { spec, settings, catalogue }: Pick<Target, 'spec' | 'settings' | 'catalogue'>,
  surroundings: Surroundings,
): Promise<Exercise> {
  const { exercise } = settings
  if (Array.isArray(exercise)) return { calls: 'named', names: exercise }
  if (exercise !== 'auto') return exercise ? { calls: 'all' } : { calls: 'none', why: '`exercise` is false' }
  if (spec.integration) return { calls: 'none', why: 'the target is no package' }
  if (settings.together) return { calls: 'none', why: 'several plugins are driven together' }
  if (surroundings.hasSecret) return { calls: 'none', why: 'dsh was given a secret' }
  // Whoever confines a local folder does not trust it.
  const isUsersOwn = isAbsolute(spec.location) && spec.kind !== 'repo' && catalogue === undefined && !settings.confine
  if (isUsersOwn) return { calls: 'own', offline: false }
  const why = await surroundings.whyNotOffline()
  return why === undefined
    ? { calls: 'own', offline: true }
    : { calls: 'none', why: `it cannot be confined with no network: ${why}` }
}
