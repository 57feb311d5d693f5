import type { Workbench } from './agent-ci-workbench.ts'
import type { Host } from './host.ts'

/** The service `dshDrive`, on which dsh-drive-settings builds its page. The two packages are released together. */
export interface DriveService {
  /** Works on the cases and results of a workspace. An unload cancels the work, and its errors are redacted. */
  inWorkspace<T>(workspace: string, work: (workbench: Workbench) => Promise<T>, signal?: AbortSignal): Promise<T>
}

/** `/agent-ci`, and the same for a page. */
export function registerAgentCiGroup(host: Host): void {
  const hint = 'list | sessions | freeze NAME [SESSION] | run [CASE] | export CASE | delete CASE'
  host.command(
    { name: 'agent-ci', description: 'List, freeze, run, export and delete regression cases', input: { hint } },
    async (input, call) => (await import('./agent-ci-actions.ts')).agentCi(input, hint, call, host),
  )
  host.ctx.provide('dshDrive', {
    inWorkspace: (workspace, work, signal) =>
      host.track({ signal }, async (call) => {
        const { Workbench } = await import('./agent-ci-workbench.ts')
        return work(new Workbench(host, { ...call, workspace }))
      }),
  } satisfies DriveService)
}
