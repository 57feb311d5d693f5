import { bench } from './bench.ts'
import { capability } from './capability.ts'
import { cases } from './cases.ts'
import { client } from './client.ts'
import { config } from './config.ts'
import { install } from './install.ts'
import type { Job } from './job.ts'
import { smoke } from './smoke.ts'
import type { Stage } from './stage.ts'
import { uninstall } from './uninstall.ts'
import { unload } from './unload.ts'

/** In order. Cleanup follows them, and belongs to the drive because it covers every attempt. */
const STAGES: Stage[] = [install, config, smoke, client, capability, unload, cases, bench, uninstall]

export function stagesOf(job: Job): Stage[] {
  if (job.spec.integration?.type === 'nothing') return [install, config, { ...cases, needs: 'config' }]
  return STAGES.filter((stage) => stage.applies?.(job) ?? true)
}
