import { messageOf, Refusal, type CaseRun, type ListedCase } from '../protocol.ts'

export interface RunEntry extends Pick<ListedCase, 'file' | 'name'> {
  /** `skipped` is a case that cannot be run in this way. */
  state: CaseRun['status'] | 'waiting' | 'running' | 'skipped' | 'cancelled'
  /** Why it left no result. */
  problem?: string
}

export interface Run {
  workspace: string
  model: CaseRun['model']
  entries: RunEntry[]
  isGoing: boolean
}

type RunCase = (file: string, signal: AbortSignal) => Promise<CaseRun['status']>

/** One run at a time, which outlives the page that started it. Its cases take turns, so a cancel keeps what has ended. */
export class Runner {
  /** The one that is going, else the last. */
  run: Run | undefined
  #stop = new AbortController()
  #ended: Promise<void> = Promise.resolve()

  start(workspace: string, model: Run['model'], cases: ListedCase[], runCase: RunCase): Run {
    if (this.run?.isGoing) throw new Refusal('busy')
    const entries = cases.map(({ file, name, problem, canReplay }): RunEntry => {
      const canRun = problem === undefined && (canReplay || model === 'real')
      return { file, name, state: canRun ? 'waiting' : 'skipped', problem }
    })
    this.run = { workspace, model, entries, isGoing: true }
    this.#stop = new AbortController()
    this.#ended = runThrough(this.run, runCase, this.#stop.signal)
    return this.run
  }

  /** Resolves when its processes are gone. */
  async cancel(): Promise<void> {
    this.#stop.abort()
    await this.#ended
  }
}

async function runThrough(run: Run, runCase: RunCase, signal: AbortSignal): Promise<void> {
  for (const entry of run.entries.filter(({ state }) => state === 'waiting')) {
    try {
      signal.throwIfAborted()
      entry.state = 'running'
      entry.state = await runCase(entry.file, signal)
    } catch (error) {
      entry.state = signal.aborted ? 'cancelled' : 'error'
      if (!signal.aborted) entry.problem = messageOf(error)
    }
  }
  run.isGoing = false
}
