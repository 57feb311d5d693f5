import { z } from 'zod'
import { counted } from '../support/wording.ts'

/**
 * How one tool or command took made-up calls. `refused` includes one that was still waiting. A page has `answered`
 * if it opened, and is `not-called` if it could not be opened.
 */
export const useResultSchema = z.looseObject({
  kind: z.enum(['tool', 'command', 'page']),
  name: z.string(),
  outcome: z.enum(['answered', 'refused', 'broken', 'not-called']),
  /** The input of the call that shows the outcome: arguments as JSON, or the text after a command. */
  input: z.string().optional(),
  detail: z.string().optional(),
})
export type UseResult = z.infer<typeof useResultSchema>

/** Such as "4 of 5 tools answered, 1 refused", for each kind that there is. */
export function countedResults(results: UseResult[]): string[] {
  return (['tool', 'command', 'page'] as const).flatMap((kind) => {
    const ofKind = results.filter((result) => result.kind === kind)
    const count = (outcome: UseResult['outcome']): number => ofKind.filter((it) => it.outcome === outcome).length
    if (kind === 'page')
      return ofKind.length > 0 ? [countedPages(ofKind.length, count('broken'), count('not-called'))] : []
    const others = (['refused', 'broken', 'not-called'] as const).flatMap((outcome) =>
      count(outcome) > 0 ? [`${count(outcome)} ${outcome.replace('-', ' ')}`] : [],
    )
    return ofKind.length > 0
      ? [[`${count('answered')} of ${counted(ofKind.length, kind)} answered`, ...others].join(', ')]
      : []
  })
}

function countedPages(all: number, broken: number, missed: number): string {
  const others = [broken > 0 && `${broken} broken`, missed > 0 && `${missed} not reached`]
  return [`${counted(all - missed, 'page')} opened`, ...others].filter(Boolean).join(', ')
}
