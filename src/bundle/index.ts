// dsh-drive as a dsh plugin.
import { parseOrExplain } from '../targets/explain-issues.ts'
import { registerAgentCiGroup } from './agent-ci-group.ts'
import { registerBenchmarkGroup } from './benchmark-group.ts'
import { configSchema } from './config.ts'
import { registerDriveGroup } from './drive-group.ts'
import type { Context } from './dsh-api.ts'
import { Host } from './host.ts'
import { registerRobolectricGroup } from './robolectric-group.ts'

export const name = 'dsh-drive'
export const inject = ['tools']

export function apply(ctx: Context, config: unknown): void {
  const host = new Host(ctx, parseOrExplain(configSchema, config ?? {}))
  const { groups } = host.config
  if (groups.drive) registerDriveGroup(host)
  if (groups.benchmark) registerBenchmarkGroup(host)
  if (groups.robolectric) registerRobolectricGroup(host)
  if (groups.agentCi) registerAgentCiGroup(host)
}
