// Drives that outlive the call that started them, for clients that give a call a minute whatever progress they hear.
import { setTimeout as sleep } from 'node:timers/promises'
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { TEST_DRIVE } from '../agent/drive-tools.ts'
import { Redactor } from '../redact/redact.ts'
import { messageOf, UsageError } from '../support/errors.ts'
import { jsonAnswer } from './answer.ts'
import { briefOf, type Brief } from './brief.ts'
import { withProgress } from './progress.ts'
import type { RunningDrive, StartDrive } from './running-drive.ts'

const MAX_RUNNING = 4
const MAX_WAIT_SECONDS = 45

type Ending = ({ status: 'done' } & Brief) | { status: 'cancelled' } | { status: 'error'; problem: string }

class Job {
  readonly id: string = `job_${crypto.randomUUID().slice(0, 8)}`
  readonly drive: RunningDrive
  readonly ended: Promise<unknown>
  readonly #stop = new AbortController()
  ending: Ending | undefined

  constructor(start: (signal: AbortSignal) => RunningDrive) {
    const { signal } = this.#stop
    this.drive = start(signal)
    this.ended = this.drive.result
      .then(({ matrix }): Ending => ({ status: 'done', ...briefOf(matrix) }))
      .catch((error: unknown): Ending =>
        signal.aborted ? { status: 'cancelled' } : { status: 'error', problem: new Redactor().line(messageOf(error)) },
      )
      .then((ending) => (this.ending = ending))
  }

  cancel(): void {
    this.#stop.abort()
  }

  answer(): CallToolResult {
    const state = this.ending ?? {
      status: 'running',
      progress: this.drive.latestLine(),
      next: 'Call drive_result with this jobId.',
    }
    return { ...jsonAnswer({ jobId: this.id, ...state }), isError: state.status === 'error' }
  }
}

export function registerJobTools(server: McpServer, startDrive: StartDrive): void {
  const jobs = new Map<string, Job>()
  server.server.onclose = () => jobs.forEach((job) => job.cancel())
  const jobId = z.string().describe('What drive_start returned')
  const jobOf = (id: string): Job => {
    const job = jobs.get(id)
    if (job) return job
    throw new UsageError('no such job. A job ends with its server; drive_report shows the drives that were finished.')
  }

  server.registerTool(
    'drive_start',
    {
      description:
        'Start to test a dsh plugin: install it into a throwaway home, boot the real dsh with it, use it and remove it. Returns a jobId at once; drive_result gives the verdict. This runs the code of the plugin.',
      inputSchema: TEST_DRIVE.parameters,
      annotations: { openWorldHint: true },
    },
    (parameters) => {
      const running = [...jobs.values()].filter(({ ending }) => !ending).map(({ id }) => id)
      if (running.length >= MAX_RUNNING)
        throw new UsageError(`${running.length} drives are running. Wait for one, or cancel it: ${running.join(', ')}`)
      const job = new Job((signal) => startDrive(parameters, signal))
      jobs.set(job.id, job)
      return job.answer()
    },
  )
  server.registerTool(
    'drive_result',
    {
      description:
        'Wait for a drive that drive_start began. While its status is "running", call again. Then it gives the verdict (pass, fail, partial or unknown) and the worst faults with their fixes; drive_report with the runId has the rest.',
      inputSchema: z.strictObject({
        jobId,
        waitSeconds: z.number().min(0).max(MAX_WAIT_SECONDS).default(MAX_WAIT_SECONDS).describe('The longest wait'),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ jobId: id, waitSeconds }, call) => {
      const job = jobOf(id)
      const patience = sleep(waitSeconds * 1000, undefined, { signal: call.signal, ref: false })
      await withProgress(call, job.drive.latestLine, Promise.race([job.ended, patience]))
      return job.answer()
    },
  )
  server.registerTool(
    'drive_cancel',
    {
      description: 'Stop a drive that drive_start began, and remove its throwaway home.',
      inputSchema: z.strictObject({ jobId }),
      annotations: { destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    async ({ jobId: id }) => {
      const job = jobOf(id)
      job.cancel()
      await job.ended
      return job.answer()
    },
  )
}
