import { z } from 'zod'
import { totalsLine } from '../../reporters/grid.ts'
import { renderStored } from '../../reporters/markdown.ts'
import type { Driven } from '../agent/drive-in-child.ts'
import { DRIVE_REPORT, resultOf, settingsOfCall, TEST_DRIVE } from '../agent/drive-tools.ts'
import { UsageError } from '../support/errors.ts'
import type { Matrix } from '../record/matrix.ts'
import type { DriveRecord } from '../record/record.ts'
import { counted } from '../support/wording.ts'
import { withTempRoot } from '../sandbox/temp-root.ts'
import type { GivenSettings } from '../targets/settings.ts'
import type { Call, Host } from './host.ts'
import { startJob } from './jobs.ts'
import { Storage } from './storage.ts'

const MAX_BATCH_TARGETS = 20

interface Background {
  kind: 'background'
  jobId: string
}

const isBackground = (result: object): result is Background => 'kind' in result && result.kind === 'background'
const paragraphs = (...parts: (string | undefined)[]): string =>
  parts.flatMap((part) => part?.trimEnd() ?? []).join('\n\n')

/** `test_drive`, `/testdrive` and `drive_report`. */
export function registerDriveGroup(host: Host): void {
  const storage = new Storage(host.ctx)
  // dsh renders a result without waiting, so the last call's notice is kept for it.
  let notice: string | undefined
  const render = (stored: DriveRecord | Matrix): string => paragraphs(renderStored(stored), notice)

  async function driveAndKeep(
    targets: string[],
    settings: GivenSettings,
    { signal, workspace }: Call,
    { isBatch = false, onProgress }: { isBatch?: boolean; onProgress?: (text: string) => void } = {},
  ): Promise<Driven> {
    const driven = await withTempRoot((out) =>
      host.drive({ targets, settings, cwd: workspace, out }, { signal, onProgress }),
    )
    await storage.save(driven.records, isBatch || resultOf(driven) === driven.matrix ? driven.matrix : undefined)
    notice = await storage.notice()
    return driven
  }

  host.tool({
    ...TEST_DRIVE,
    parameters: TEST_DRIVE.parameters.extend({
      background: z.boolean().optional().describe('Return a job id at once; job_output gives the result'),
    }),
    risk: "Install a plugin and run its code, outside dsh's sandbox",
    async run(args, call): Promise<DriveRecord | Matrix | Background> {
      const settings = settingsOfCall(args, host.settings)
      if (!args.background) return resultOf(await driveAndKeep([args.target], settings, call))
      const jobId = startJob(host, {
        kind: 'drive-batch',
        label: 'Drive 1 plugin',
        agent: call.agent,
        async work(jobCall, onProgress) {
          const driven = await driveAndKeep([args.target], settings, jobCall, { onProgress })
          return { detail: totalsLine(driven.matrix), text: render(resultOf(driven)) }
        },
      })
      return { kind: 'background', jobId }
    },
    render: (result) => (isBackground(result) ? `Started job ${result.jobId}.` : render(result)),
  })

  host.tool({
    ...DRIVE_REPORT,
    async run({ id }) {
      notice = await storage.notice()
      return storage.read(id)
    },
    render,
  })

  const command = { name: 'testdrive', description: 'Drive plugins in the background', input: { hint: 'SPEC, SPEC…' } }
  host.command(command, async (input, { agent }) => {
    const targets = [...new Set(input.split(/[\s,]+/).filter(Boolean))]
    const limit = host.settings.maxBatchTargets ?? MAX_BATCH_TARGETS
    if (targets.length === 0) throw new UsageError('name the plugins to drive, as in /testdrive dsh-notes ./my-plugin')
    if (targets.length > limit)
      throw new UsageError(`${targets.length} targets are more than maxBatchTargets (${limit})`)
    const label = `Drive ${counted(targets.length, 'plugin')}`
    const jobId = startJob(host, {
      kind: 'drive-batch',
      label,
      agent,
      async work(call, onProgress) {
        const { matrix } = await driveAndKeep(targets, host.settings, call, { isBatch: true, onProgress })
        return { detail: totalsLine(matrix), text: paragraphs(render(matrix), `Matrix: ${matrix.id}`) }
      },
    })
    return `${label}: started job ${jobId}.`
  })
}
