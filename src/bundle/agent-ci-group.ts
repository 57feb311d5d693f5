import type { Host } from './host.ts'

/** `/agent-ci`, which stands in for dsh-agent-ci's page. */
export function registerAgentCiGroup(host: Host): void {
  const hint = 'list | sessions | freeze NAME [SESSION] | run [CASE] | export CASE | delete CASE'
  host.command(
    { name: 'agent-ci', description: 'List, freeze, run, export and delete regression cases', input: { hint } },
    async (input, call) => (await import('./agent-ci-actions.ts')).agentCi(input, hint, call, host),
  )
}
