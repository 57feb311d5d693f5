import { join } from 'node:path'
import type { BootEvidence } from '../harness/boot.ts'
import type { Control } from '../harness/control.ts'
import { isSameRow, rowLabel, type Row } from '../harness/dump.ts'
import { within } from '../harness/live-dsh.ts'
import { isError, type Fault, type FindingCode } from '../record/findings.ts'
import { counted, listed } from '../support/wording.ts'
import { hasFailed, type Attempt, type BootResult } from './attempt.ts'
import { crashFault, exitFaults, stoppedFault } from './checks/exit-faults.ts'
import { realModelFault } from './checks/real-model.ts'
import { rowFaults } from './checks/row-faults.ts'
import { serverFaults } from './checks/server-faults.ts'
import { spawnsOf, strippedVariables } from './checks/stripped-variables.ts'
import { addedTools, toolFaults } from './checks/tool-faults.ts'
import { listenerFaults, turnFaults } from './checks/turn-faults.ts'
import { unsetVariables } from './checks/unset-variables.ts'
import { weighBoot } from './costs.ts'
import { skipped, type Outcome, type Stage } from './stage.ts'

const AFTER_THE_BOOT: FindingCode[] = ['turn-failed', 'tool-schema-invalid', 'mcp-failed', 'env-stripped']

export const smoke: Stage = {
  name: 'smoke',
  needs: 'config',
  limitMs: ({ settings }) => settings.smokeTimeoutMs * 4,

  async run(attempt) {
    const { headlessTask, files, model } = attempt.job.settings
    if (headlessTask === '') {
      const fault = {
        code: 'not-checked',
        blame: 'target',
        message: 'the smoke is off, so the plugin was never loaded',
        fix: 'Give `headlessTask` a task.',
      } as const
      return { ...skipped('headlessTask is empty'), faults: [fault] }
    }
    for (const [path, content] of Object.entries(files))
      await attempt.sandbox.write(join(attempt.sandbox.workspace, path), content)
    const control = await attempt.control()
    const startedAt = performance.now()
    const { evidence, ending } = (attempt.smoke = await bootAndCheck(attempt, control))

    const faults = await bootFaults(evidence, control, attempt)
    const explained = [...attempt.outcomes].some(([name, outcome]) => name !== 'install' && hasFailed(outcome))
    if (!hasFailed({ faults }) && !explained)
      faults.push(...(ending.kind === 'died' ? [crashFault(ending)] : exitFaults(ending, control)))
    if (!hasFailed({ faults })) faults.push(...weighBoot(evidence, control, attempt), ...listenerFaults(evidence))
    faults.push(...(await unsetVariables(evidence, attempt)), ...(await strippedVariables(evidence, attempt)))
    const servers = spawnsOf(evidence, attempt)
    const realFault = model === 'real' && !faults.some(isError) ? await realModelFault(attempt) : undefined
    if (realFault) faults.push(realFault)

    const active = activeOwnRows(evidence, attempt)
    const tools = addedTools(evidence, control).map(({ name }) => name)
    const commands = evidence.inventory?.commands.filter((name) => !control.commands.includes(name)) ?? []
    attempt.added = { rows: active.map(({ id, name }) => id ?? name), tools: tools.sort(), commands: commands.sort() }
    const inOtherStages = attempt.stages.reduce(
      (sum, { name, inBoot }) => sum + ((inBoot && attempt.outcomes.get(name)?.durationMs) || 0),
      0,
    )
    return {
      summary: summaryOf(evidence, active, attempt),
      faults,
      status: realFault?.code === 'not-checked' ? 'boot-ok' : undefined,
      process: ending.result,
      durationMs: performance.now() - startedAt - inOtherStages,
      fields: {
        bootFailed: faults.some((fault) => isError(fault) && !AFTER_THE_BOOT.includes(fault.code)),
        taskCompleted: evidence.turn?.outcome === 'completed' && !realFault,
        servers: servers.length > 0 ? servers : undefined,
      },
    } satisfies Outcome
  },
}

/** The one boot that serves the smoke and every stage with an `inBoot` check. */
async function bootAndCheck(attempt: Attempt, control: Control): Promise<BootResult> {
  const task = attempt.job.settings.headlessTask
  let turnEndedAt = 0
  const boot = await attempt.boot({ task }, async (up) => {
    turnEndedAt = performance.now()
    if (hasFailed({ faults: await bootFaults(up.evidence, control, attempt) })) return
    for (const stage of attempt.stages) {
      if (!stage.inBoot || up.live.hasExited || up.live.timedOut) continue
      up.live.restartClock()
      await attempt.record(stage.name, async () => stage.inBoot?.(up, attempt) ?? {})
    }
  })
  const unload = attempt.outcomes.get('unload')
  const crashed = boot.ending.kind === 'died' || (boot.ending.kind === 'exited' && boot.ending.result.exitCode !== 0)
  if (!crashed || !unload || unload.status === 'skipped') return boot

  // Either unloading made dsh crash, or it was about to anyway. A boot that only waits as long tells which.
  const stayMs = performance.now() - turnEndedAt + CRASH_MARGIN_MS
  const calm = await attempt.boot({ task }, async ({ live }) => {
    await within(stayMs, live.process.exited)
  })
  const calmIsClean =
    calm.ending.kind !== 'died' && (calm.ending.kind !== 'exited' || calm.ending.result.exitCode === 0)
  const fault: Fault = {
    code: 'unload-leak',
    message: `after the plugin was unloaded, ${crashFault(boot.ending).message}`,
  }
  if (calmIsClean)
    attempt.outcomes.set('unload', { ...unload, status: 'fail', faults: [fault], process: boot.ending.result })
  else attempt.outcomes.delete('unload')
  return calm
}

const CRASH_MARGIN_MS = 1000

async function bootFaults(evidence: BootEvidence, control: Control, attempt: Attempt): Promise<Fault[]> {
  const { packages, tree, job } = attempt
  const rows = rowFaults(evidence, control, attempt)
  if (rows.length > 0) return rows
  const stopped = stoppedFault(evidence, packages.map(({ name }) => name).join(' and '), job.settings.smokeTimeoutMs)
  if (stopped) return [stopped]
  const faults = [
    ...turnFaults(evidence, control),
    ...serverFaults(evidence, attempt),
    ...(await toolFaults(evidence, control)),
  ]
  if (control.blind !== undefined) {
    const message = `the probe does not work in this dsh (${control.blind}), so only what the model saw was checked: not the rows, the page, capabilities or unloading`
    return [
      ...faults,
      { code: 'not-checked', blame: 'harness', message, fix: 'Update dsh-drive, or drive on another dsh.' },
    ]
  }

  // A pass needs the rows seen active. The lack of an error is no proof.
  const enabled = tree.ownRows.filter(({ disabled }) => disabled !== true)
  const stateOf = (row: Row): string | undefined => evidence.snapshot?.rows.find((live) => isSameRow(row, live))?.state
  const lost = enabled.filter((row) => !row.disabled && stateOf(row) !== 'active' && stateOf(row) !== 'disabled')
  if (lost.length > 0) {
    faults.push({
      code: 'apply-failed',
      message: `row ${listed(lost.map((row) => `${rowLabel(row)} is ${stateOf(row) ?? 'not in the running tree'}`))}`,
    })
  } else if (enabled.length > 0 && tree.patchedRows.length === 0 && activeOwnRows(evidence, attempt).length === 0) {
    faults.push({
      code: 'patch-ineffective',
      message: `every row of the plugin is disabled once dsh has started: ${listed(enabled.map(rowLabel))}`,
    })
  }
  return faults
}

export function activeOwnRows({ snapshot }: BootEvidence, { tree }: Attempt): Row[] {
  return tree.ownRows.filter((row) => snapshot?.rows.some((live) => live.state === 'active' && isSameRow(row, live)))
}

function summaryOf({ call, turn }: BootEvidence, active: Row[], { tree, job }: Attempt): string {
  const rows =
    active.length > 0 || tree.patchedRows.length === 0
      ? `${counted(active.length, 'row')} active`
      : `${counted(tree.patchedRows.length, 'row')} patched`
  if (turn?.outcome !== 'completed') return rows
  const how = call ? `with a ${call.denied ? 'denied ' : ''}call to ${call.name}` : 'with no tool on offer'
  return `${rows}; a turn completed ${how}${job.settings.model === 'real' ? ', scripted' : ''}`
}
