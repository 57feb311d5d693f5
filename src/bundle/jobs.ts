import { messageOf, UsageError } from '../support/errors.ts'
import type { Agent, JobOutcome } from './dsh-api.ts'
import type { Call, Host } from './host.ts'

export interface JobSpec {
  kind: string
  label: string
  agent: Agent | undefined
  /** Returns the job's last words. */
  work(call: Call, onProgress: (text: string) => void): Promise<{ detail: string; text: string }>
}

/** Starts a background job through either harness's API, and returns its id. */
export function startJob(host: Host, spec: JobSpec): string {
  const { kind, label, agent } = spec
  const jobs = host.ctx.get('jobs')
  if (!jobs) throw new UsageError('this profile has no background jobs')
  return jobs.start({
    kind,
    label,
    owner: jobs.readAt ? agent?.id : agent,
    run(job) {
      const stop = new AbortController()
      let unread = ''
      const say = (text: string): void => (job ? job.append(text) : void (unread += text))
      const end = (status: JobOutcome['status'], detail: string, text: string): JobOutcome => {
        // The older API shows only what `readOutput` gives; the newer one adds the result by itself.
        unread += text
        return { status, detail, output: text, result: text }
      }
      // Not the caller's signal: the job outlives the call that started it.
      const done = host
        .track({ agent, signal: stop.signal }, (call) => spec.work(call, say))
        .then(
          ({ detail, text }) => end('completed', detail, text),
          (error: unknown) =>
            stop.signal.aborted
              ? end('killed', 'cancelled', 'Cancelled.')
              : end('failed', 'no result', messageOf(error)),
        )
      const readOutput = (): string => {
        const text = unread
        unread = ''
        return text
      }
      return { cancel: () => stop.abort(), done, readOutput }
    },
  })
}
