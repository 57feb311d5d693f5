import type { BootEvidence } from '../../harness/boot.ts'
import type { Control } from '../../harness/control.ts'
import { MODEL_UNREACHABLE } from '../../harness/load-failures.ts'
import type { Fault } from '../../record/findings.ts'

/** Whether the scripted turn, with its tool call, went as it does in the control. */
export function turnFaults({ turn, call, modelRequests, probeError }: BootEvidence, control: Control): Fault[] {
  if (probeError !== undefined) return [{ code: 'turn-failed', message: `no turn could be run: ${probeError}` }]
  const completed = turn?.outcome === 'completed'
  if (!call && (completed ? modelRequests === 0 : MODEL_UNREACHABLE.test(turn?.error ?? ''))) {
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
  if (!completed)
    return [
      {
        code: 'turn-failed',
        message: `the turn ended ${turn?.error ? `in ${turn.error}` : `as ${turn?.outcome ?? 'never started'}`}`,
      },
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
