import { resolve } from 'node:path'
import type { z } from 'zod'
import { driveInChild, type Driven } from '../agent/drive-in-child.ts'
import { settingsOfCall, type TEST_DRIVE } from '../agent/drive-tools.ts'
import { Redactor } from '../redact/redact.ts'
import type { GivenSettings } from '../targets/settings.ts'

export interface DriveToolOptions {
  settings: GivenSettings
  out: string
}

export interface RunningDrive {
  result: Promise<Driven>
  /** The last line that a terminal would show. */
  latestLine: () => string
}

export type StartDrive = (parameters: z.infer<typeof TEST_DRIVE.parameters>, signal: AbortSignal) => RunningDrive

/** Targets count from the folder in which the client started the server. */
export function driveStarter({ settings, out }: DriveToolOptions): StartDrive {
  return (parameters, signal) => {
    const request = {
      targets: [parameters.target],
      settings: settingsOfCall(parameters, settings),
      cwd: resolve(),
      out: resolve(out),
    }
    let latest = 'Starting'
    const onProgress = (text: string): void => void (latest = text.trim().split('\n').at(-1) || latest)
    return { result: driveInChild(request, { signal, onProgress }), latestLine: () => new Redactor().line(latest, 200) }
  }
}
