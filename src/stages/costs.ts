import { join } from 'node:path'
import glob from 'fast-glob'
import { promptBytesOf, type BootEvidence } from '../harness/boot.ts'
import type { Control } from '../harness/control.ts'
import { isSameRow } from '../harness/dump.ts'
import type { LiveRow } from '../harness/probe/protocol.ts'
import type { Fault } from '../record/findings.ts'
import type { CostName } from '../record/record.ts'
import type { Attempt } from './attempt.ts'

/** Records the size of what was installed, dependencies included. Returns a fault if it is over its budget. */
export async function weighInstall(attempt: Attempt): Promise<Fault[]> {
  const files = await glob('*/**', {
    cwd: join(attempt.dsh.profileFolder, 'node_modules'),
    ignore: ['.pnpm/**', '.bin/**'],
    dot: true,
    stats: true,
    followSymbolicLinks: false,
    suppressErrors: true,
  })
  return charge(attempt, { installBytes: files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) })
}

/** The same for the load time, and for what the plugin adds to each request to the model. */
export function weighBoot({ request, snapshot }: BootEvidence, control: Control, attempt: Attempt): Fault[] {
  // Rows load side by side, so one's own time shows only where dsh waits for it alone: at the end, and in the reload.
  const lastActive = (wanted: (row: LiveRow) => boolean): number =>
    Math.max(0, ...(snapshot?.rows ?? []).filter(wanted).map(({ activeAtMs = 0 }) => activeAtMs))
  const delayMs =
    lastActive((live) => attempt.tree.ownRows.some((row) => isSameRow(row, live))) -
    lastActive((live) => control.rows.some((row) => isSameRow(row, live)))
  const faults = snapshot ? charge(attempt, { loadMs: Math.round(Math.max(0, delayMs, attempt.reloadMs)) }) : []
  if (!request || control.promptBytes === undefined) return faults

  const tools = request.tools.filter(({ name }) => !control.tools.includes(name))
  const toolBytes = tools.reduce((sum, tool) => sum + Buffer.byteLength(JSON.stringify(tool)), 0)
  const promptBytes = promptBytesOf(request, attempt.job.settings.headlessTask, attempt.dsh) - control.promptBytes
  return [...faults, ...charge(attempt, { toolBytes, promptBytes, requestBytes: toolBytes + promptBytes })]
}

function charge({ costs, job }: Attempt, measured: Attempt['costs']): Fault[] {
  Object.assign(costs, measured)
  return Object.entries(measured).flatMap(([name, cost]): Fault[] => {
    const budget = job.settings.budgets?.[name as CostName]
    if (budget === undefined || cost <= budget) return []
    return [
      {
        code: 'over-budget',
        message: `${name} is ${cost}, over the budget of ${budget}`,
        cause: `${name} is over its budget`,
      },
    ]
  })
}
