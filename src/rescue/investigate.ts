import { changesOf, search, type Culprit } from './search.ts'
import type { Symptom } from './symptoms.ts'
import { CannotTell, type Trial, type Trials } from './trials.ts'

export interface Investigation {
  /** What is wrong with the set-up as it is. */
  symptom?: Symptom
  culprits: Culprit[]
  /** Parts that fail in the copy for lack of something that the real set-up has. They were left out of the trials. */
  doubtful: Culprit[]
  /** The trial in which the rest worked. Absent if there was none, and `whyNot` then says why. */
  proof?: Trial
  whyNot?: string
}

export async function investigate(trials: Trials): Promise<Investigation> {
  try {
    const [symptom] = await trials.symptomsWith([], true)
    const { culprits, unexplained } = await search(trials)
    if (unexplained) {
      const whyNot = `it fails even with every plugin and patch entry out, though this dsh works in an empty home, so the cause lies in its settings or data: ${unexplained.message}`
      return { symptom, culprits: [], doubtful: [], whyNot }
    }
    const { sure = [], doubtful = [] } = Object.groupBy(culprits, (it) =>
      isDoubtful(it, culprits, trials) ? 'doubtful' : 'sure',
    )
    return {
      symptom: symptom?.doubt === undefined ? symptom : sure[0]?.symptom,
      culprits: sure,
      doubtful,
      proof: await trials.with(changesOf(culprits)),
    }
  } catch (error) {
    if (!(error instanceof CannotTell)) throw error
    return { culprits: [], doubtful: [], whyNot: error.message }
  }
}

/** One that waits for a service may only miss a plugin that the copy had to leave out. */
function isDoubtful(culprit: Culprit, all: Culprit[], trials: Trials): boolean {
  const { symptom, change } = culprit
  if (symptom.code !== 'service-missing') return symptom.doubt !== undefined
  const earlier = all.slice(0, all.indexOf(culprit))
  const isDeclared = earlier.some((it) => !it.symptom.doubt && trials.needsOf(change.part).includes(it.change.part))
  return !isDeclared && earlier.some((it) => it.symptom.doubt)
}
