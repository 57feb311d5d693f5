import type { BootEvidence } from '../../harness/boot.ts'
import type { Control } from '../../harness/control.ts'
import { causeText, MODEL_UNREACHABLE, printedError } from '../../harness/load-failures.ts'
import type { Cause } from '../../harness/probe/protocol.ts'
import type { Fault } from '../../record/findings.ts'
import { placeIn } from './row-faults.ts'

/** Errors that no network and no policy explains. The last is undici's, for a dispatcher of another version. */
const PROGRAM_ERROR = /^(?:Type|Reference|Syntax|Range|InvalidArgument)Error\b/
const MAX_LISTENERS_SHOWN = 3

/** Whether the scripted turn, with its tool call, went as it does in the control. */
export function turnFaults(
  { turn, call, modelRequests, fetchError, probeError, stderr }: BootEvidence,
  control: Control,
): Fault[] {
  if (probeError !== undefined) return [{ code: 'turn-failed', message: `no turn could be run: ${probeError}` }]
  const completed = turn?.outcome === 'completed'
  if (!call && (completed ? modelRequests === 0 : MODEL_UNREACHABLE.test(turn?.error ?? ''))) {
    if (fetchError) return [fetchFault(fetchError)]
    const message = `the plugin sends the turn to a model of its own, so no tool call could be scripted${turn?.error ? `: ${turn.error}` : ''}`
    const fix = 'Give that model its key with `forwardEnv`, or select the default model again in an `overlay`.'
    return [
      {
        code: turn?.error?.startsWith('MISSING_CREDENTIAL') ? 'needs-config' : 'not-checked',
        blame: 'target',
        message,
        fix,
      },
    ]
  }
  if (turn?.outcome === undefined)
    return [{ code: 'turn-failed', message: `the turn never started: ${printedError(stderr) ?? 'dsh gave no reason'}` }]
  if (!completed)
    return [
      { code: 'turn-failed', message: `the turn ended ${turn.error ? `in ${turn.error}` : `as ${turn.outcome}`}` },
    ]
  // With no call, the plugin offered the model no tools at all. With no result, it ended the turn at the call.
  if (!call?.result?.isError || call.denied || !call.offered || control.callFails) return []
  return [
    {
      code: 'turn-failed',
      message: `the built-in tool ${call.name} fails with the plugin installed: ${call.result.text}`,
    },
  ]
}

/** A proxy that is not on this machine, or a guard against loopback, may be just what the plugin's users want. */
function fetchFault(error: Cause): Fault {
  const detail = causeText(error) + placeIn(error.stack)
  if (PROGRAM_ERROR.test(error.stack ?? '')) {
    const fix = 'Fix what the plugin puts in place of `fetch` or of its dispatcher: dsh calls its model through them.'
    return { code: 'turn-failed', message: `the plugin breaks fetch in dsh: ${detail}`, cause: 'it breaks fetch', fix }
  }
  return {
    code: 'not-checked',
    blame: 'target',
    message: `with the plugin, dsh cannot reach the scripted model, so no tool call could be scripted: ${detail}`,
    fix: 'Have the plugin let requests to 127.0.0.1 through, with `config` or `env`.',
  }
}

/** Errors of event listeners, which dsh catches and tells only to a log that is never printed. */
export function listenerFaults({ journal }: BootEvidence): Fault[] {
  const messages = journal
    .flatMap((entry) => (entry.type === 'log' && !entry.byPlugin ? entry.causes : []))
    .flatMap((cause) => /\S+ (?:listener|observer) (?:threw|rejected|failed)\b.*/.exec(causeText(cause))?.[0] ?? [])
  return [...new Set(messages)].slice(0, MAX_LISTENERS_SHOWN).map((message) => ({ code: 'listener-failed', message }))
}
