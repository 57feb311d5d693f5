import { controlOf, factsOf } from '../harness/control.ts'
import { isPortFree, whyNoSpace } from '../sandbox/machine.ts'
import { takeTurn } from '../stages/boot-turns.ts'
import type { Evidence, StageKey } from '../stages/evidence.ts'
import { controlContextOf, type DriveContext } from '../stages/scene.ts'
import { isSameData } from './attempt.ts'
import { canaryEvidence } from './canary.ts'
import { Pass } from './pass.ts'
import type { Answer, Ask, Exchange, Question, Topic } from './questions.ts'
import { stagesOf, TARGETS_OWN_STAGES } from './stage-table.ts'

type Answerers = { [About in Topic]: (question: Question<About>) => Promise<Answer<About>> }

/** Answers the questions of a drive's judge from the real world, and writes them down. */
export class Inquiry {
  readonly exchanges: Exchange[] = []
  readonly first: Pass
  /** Set when only the stages up to this one are wanted. */
  last: StageKey | undefined
  readonly #context: DriveContext
  readonly #passes: Pass[]

  constructor(context: DriveContext) {
    this.#context = context
    this.first = new Pass(context, stagesOf(context.job), {})
    this.#passes = [this.first]
  }

  readonly ask: Ask = async (about, question) => {
    const answer = await this.#answerers[about](question)
    this.#context.signal.throwIfAborted()
    const known = this.exchanges.findIndex((it) => it.about === about && isSameData(it.question, question))
    this.exchanges[known === -1 ? this.exchanges.length : known] = { about, question, answer } as Exchange
    return answer
  }

  passOf(evidence: Evidence): Pass | undefined {
    return this.#passes.find((pass) => pass.evidence === evidence)
  }

  async close(kept?: Pass): Promise<void> {
    for (const pass of this.#passes) await pass.close({ keep: pass === kept })
  }

  readonly #answerers: Answerers = {
    pass: async ({ variation, last = this.last, isExperiment }) => {
      // A pass that stopped short of `exit` still has its dsh up, and with it any port that the plugin holds.
      for (const { scene } of this.#passes) await scene?.endProcesses()
      const stages = stagesOf(this.#context.job).filter(
        ({ name }) => !isExperiment || !TARGETS_OWN_STAGES.includes(name),
      )
      const pass = new Pass(this.#context, stages, variation)
      this.#passes.push(pass)
      const evidence = await pass.runThrough(last)
      await (isExperiment ? pass.close() : pass.scene?.endProcesses())
      return evidence
    },
    canary: (question) => canaryEvidence(this.#context, question),
    control: async ({ profile, fresh }) => factsOf(await controlOf(controlContextOf(this.#context, profile, fresh))),
    port: async ({ port }) => {
      const { run, signal } = this.#context
      return { isFree: await takeTurn(run.root, true, signal, () => isPortFree(port)) }
    },
    disk: async () => ({ whyNoSpace: await whyNoSpace(this.#context.run.root) }),
  }
}
