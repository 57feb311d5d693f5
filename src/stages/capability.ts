import { callEvidence, type Boot } from '../harness/boot.ts'
import { causeOfDeath } from '../harness/load-failures.ts'
import { ProbeError } from '../harness/probe-link.ts'
import type { Fault } from '../record/findings.ts'
import type { CapabilityResult } from '../record/record.ts'
import { listed } from '../support/wording.ts'
import { describeExpectation, matchesExpectation, toolArguments, type Capability } from '../targets/capability.ts'
import type { Attempt } from './attempt.ts'
import type { Stage } from './stage.ts'

export const NOT_REGISTERED = 'a tool or command is not registered'
const MAX_DETAIL_LENGTH = 2000

export const capability: Stage = {
  name: 'capability',
  needs: 'smoke',
  applies: ({ settings }) => settings.capability.length > 0,
  limitMs: ({ settings }) => settings.smokeTimeoutMs * settings.capability.length,

  async inBoot(boot, attempt) {
    const results: CapabilityResult[] = []
    const faults: Fault[] = []
    for (const wanted of attempt.job.settings.capability) {
      const isUp = !boot.live.hasExited && !boot.live.timedOut
      boot.live.restartClock()
      const { status, detail, expectMatched = false } = isUp ? await check(wanted, boot, attempt) : SKIPPED
      // Redacted before the cut, so that no half of a secret stays.
      results.push({
        status,
        capabilityKind: wanted.kind,
        name: wanted.name,
        expectMatched,
        detail: attempt.context.redactor.line(detail, MAX_DETAIL_LENGTH),
      })
      if (status !== 'failed' && status !== 'not-registered') continue
      const cause = status === 'not-registered' ? NOT_REGISTERED : undefined
      faults.push({ code: 'capability-failed', message: `${labelOf(wanted)} ${detail}`, cause })
    }
    const shown = results.find(({ status }) => status === 'failed' || status === 'not-registered') ?? results[0]
    const summary = attempt.job.settings.capability
      .map((wanted, index) => `${labelOf(wanted)} ${results[index]?.status}`)
      .join(', ')
    return { summary, faults, status: shown?.status, fields: { ...shown, results } }
  },
}

interface Checked {
  status: CapabilityResult['status']
  detail: string
  expectMatched?: boolean
}
type Output = { text: string; isError: boolean }

const SKIPPED: Checked = { status: 'skipped', detail: 'dsh was no longer up' }
const failed = (detail: string): Checked => ({ status: 'failed', detail })
const bareName = ({ name }: Capability): string => name.replace(/^\//, '')
const labelOf = (wanted: Capability): string =>
  wanted.kind === 'tool' ? `tool "${wanted.name}"` : `command /${bareName(wanted)}`

async function check(wanted: Capability, boot: Boot, attempt: Attempt): Promise<Checked> {
  const { live } = boot
  let output: Output | Checked | undefined
  try {
    output =
      (await whyNotRegistered(wanted, boot, attempt)) ??
      (await (wanted.kind === 'tool' ? callTool(wanted, boot) : runCommand(wanted, boot)))
  } catch (error) {
    if (!(error instanceof ProbeError)) throw error
    output = { text: error.message, isError: true }
  }
  if (live.hasExited)
    return failed(`ended the process: ${causeOfDeath(await live.process.result, await live.journal()).message}`)
  if (!output) return failed('did not answer within smokeTimeoutMs')
  if ('status' in output) return output

  const { expect, expectError = false } = wanted
  if (output.isError !== expectError)
    return failed(`${expectError ? 'was to end in an error, but answered' : 'ended in an error'}: ${output.text}`)
  if (expect === undefined || expect === '') return { status: 'invoked', detail: output.text }
  if (matchesExpectation(output.text, expect)) return { status: 'observed', detail: output.text, expectMatched: true }
  return failed(`did not answer with ${describeExpectation(expect)}, but: ${output.text}`)
}

async function whyNotRegistered(wanted: Capability, { live }: Boot, attempt: Attempt): Promise<Checked | undefined> {
  const inventory = await live.ask('inventory', null)
  if (!inventory) return undefined
  const tools = inventory.tools.map(({ name }) => name)
  if (wanted.kind === 'tool' ? tools.includes(wanted.name) : inventory.commands.includes(bareName(wanted)))
    return undefined
  const control = await attempt.control()
  const added = [
    ...tools.filter((name) => !control.tools.includes(name)).sort(),
    ...inventory.commands
      .filter((name) => !control.commands.includes(name))
      .sort()
      .map((name) => `/${name}`),
  ]
  return {
    status: 'not-registered',
    detail: `is not registered; the plugin registers ${listed(added, 20) || 'no tool and no command'}`,
  }
}

async function callTool(
  { name, args }: Capability,
  { live, script, evidence }: Boot,
): Promise<Output | Checked | undefined> {
  const call = script.queue(evidence.turn?.sessionId ?? '', name, toolArguments(args))
  const turn = await live.ask('turn', { text: `Call the tool ${name}.`, approve: true })
  if (!turn) return undefined
  if (turn.outcome !== 'completed') return failed(`made the turn end in ${turn.error ?? turn.outcome}`)
  return callEvidence(call, await live.journal()).result ?? failed('was called, but its result never reached the model')
}

async function runCommand(wanted: Capability, { live }: Boot): Promise<Output | Checked | undefined> {
  const line = [`/${bareName(wanted)}`, typeof wanted.args === 'string' && wanted.args].filter(Boolean).join(' ')
  const output = await live.ask('command', { line })
  return output === null ? failed('is listed, but dsh does not run it') : output
}
