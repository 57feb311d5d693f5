import type { PageError, PageStep, PageUse } from '../../harness/page/use/evidence.ts'
import type { Fault } from '../../record/findings.ts'
import type { UseResult } from '../../record/use-result.ts'
import { at } from './outcomes.ts'

export interface PageEvidence {
  page?: PageUse
  barePage?: PageUse
}

/** Without these there is no conversation. */
const VITAL: PageStep['kind'][] = ['session', 'type', 'send']
const FATAL: PageStep['outcome'][] = ['gone', 'frozen', 'ended-dsh']
const MAX_FAULTS = 8

interface Trouble {
  step: PageStep
  /** `unproven` is a step that the bare harness's page did not get through either. */
  kind: 'broken' | 'doubtful' | 'unproven'
  /** Whether the conversation cannot be used from here on. */
  isFatal: boolean
  message: string
}

/** What went wrong in the page that does not go wrong in the bare harness's. */
export function brokenPage(evidence: PageEvidence): Fault[] {
  const troubles = Map.groupBy(troublesOf(evidence), ({ kind }) => kind)
  const broken = (troubles.get('broken') ?? []).sort((a, b) => Number(b.isFatal) - Number(a.isFatal))
  const faults = broken.slice(0, MAX_FAULTS).map(({ step, isFatal, message }): Fault => ({
    code: 'client-broken',
    severity: isFatal ? undefined : 'warn',
    message,
    cause: isFatal ? 'the conversation cannot be used in the page' : 'a part of the page breaks when it is used',
    fix:
      step.outcome === 'ended-dsh'
        ? 'Catch the error in the host half, where the page calls it.'
        : "Repeat the step with the browser's console open, and fix the browser half.",
  }))
  for (const { message } of troubles.get('doubtful')?.slice(0, MAX_FAULTS) ?? [])
    faults.push({
      code: 'not-exercised',
      message,
      cause: 'a part of the page was not seen working',
      fix: 'Try that step by hand.',
    })
  const [unproven] = troubles.get('unproven') ?? []
  if (unproven) {
    faults.push({
      code: 'not-checked',
      blame: 'harness',
      message: `${unproven.message}; this step does not work without the plugin either`,
      cause: "this dsh's page is not one that dsh-drive can use",
      fix: 'Drive it on another dsh, or with a newer dsh-drive.',
    })
  }
  return faults
}

/** A line in the record for the conversation, and for each page on which the plugin has an entry. */
export function pageResults(evidence: PageEvidence): UseResult[] {
  const troubles = troublesOf(evidence)
  return [...Map.groupBy(evidence.page?.steps ?? [], ({ place }) => place)].flatMap(([name, steps]): UseResult[] => {
    const own = troubles.filter(({ step }) => step.place === name)
    const broken = own.find(({ kind }) => kind === 'broken')
    if (broken) return [{ kind: 'page', name, outcome: 'broken', detail: broken.message }]
    const opening = steps.find(({ kind }) => kind === 'session' || kind === 'place' || kind === 'settings')
    // The settings as such are dsh's.
    if (opening?.kind === 'settings' && own.length === 0) return []
    return [
      { kind: 'page', name, outcome: opening?.outcome === 'done' ? 'answered' : 'not-called', detail: own[0]?.message },
    ]
  })
}

function troublesOf({ page, barePage }: PageEvidence): Trouble[] {
  const bareSteps = barePage?.steps ?? []
  const known = new Set(bareSteps.flatMap(({ errors }) => errors.map(shapeOf)))
  const troubles: Trouble[] = []
  for (const step of page?.steps ?? []) {
    const { kind, outcome, action, seen } = step
    const errors = step.errors.filter((error) => !known.has(shapeOf(error)))
    if (outcome === 'done' && errors.length === 0) continue
    const isFatal = FATAL.includes(outcome) || (outcome === 'dead' && VITAL.includes(kind))

    // What has crashed is missed only by the next step that needs it.
    const crash = outcome === 'gone' && errors.length === 0 && troubles.findLast((it) => it.step.errors.length > 0)
    if (crash) {
      if (!crash.isFatal) Object.assign(crash, { isFatal, message: `${crash.message}; from then on ${seen}` })
      continue
    }
    const error = errors.find(({ lacking }) => lacking === undefined) ?? errors[0]
    const isBroken = error ? error.lacking === undefined : outcome !== 'unsure'
    const same = bareSteps.filter((it) => it.kind === kind)
    const isProven = same.length > 0 && same.every((it) => it.outcome === 'done')
    const what = [seen, error && error.text + at(error.place)].filter(Boolean).join(': ')
    const excuse = error?.lacking === undefined ? '' : `; that may be for lack of ${error.lacking}`
    troubles.push({
      step,
      kind: !isProven ? 'unproven' : isBroken ? 'broken' : 'doubtful',
      isFatal,
      message: `in the page, after ${action}, ${what}${excuse}`,
    })
  }
  return troubles
}

/** Counts and ports differ between two visits to the same page. */
const shapeOf = ({ text }: PageError): string => text.replaceAll(/\d+/g, '0')
