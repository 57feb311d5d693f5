import { stageResultsOf, type DriveRecord } from '../../src/record/record.ts'
import { verdictOf } from '../../src/record/verdict.ts'
import { duration } from '../../src/support/wording.ts'
import type { PageStage } from './page-data.ts'

/** This keeps a catalogue's page small enough to open. The records hold the rest. */
const MAX_OUTPUT = { withFinding: 8000, without: 1000 }

const PASSED = ['pass', 'passed', 'observed', 'invoked', 'answered']
const FAILED = ['fail', 'failed', 'not-registered', 'broken', 'error']

const toneOf = (status: string): PageStage['tone'] =>
  PASSED.includes(status) ? 'pass' : FAILED.includes(status) ? 'fail' : status === 'boot-ok' ? 'partial' : 'skipped'

/** A record's stages, each followed by its parts. */
export function stagesOf(record: DriveRecord): PageStage[] {
  return stageResultsOf(record).flatMap(([name, { status, durationMs, summary, outputTail = '' }]) => {
    const findings = record.findings?.filter(({ stage }) => stage === name) ?? []
    const limit = findings.length > 0 ? MAX_OUTPUT.withFinding : MAX_OUTPUT.without
    const output = outputTail.length > limit ? `…${outputTail.slice(-limit)}` : outputTail
    // A stage can do its work, and still be where the verdict comes from.
    const verdict = verdictOf(findings)
    const tone = verdict === 'pass' ? toneOf(status) : verdict
    const parts = partsOf(name, record).map((part) => ({ ...part, tone: toneOf(part.status), isPart: true }))
    return [{ name, status, tone, time: durationMs ? duration(durationMs) : '', summary, output }, ...parts]
  })
}

function partsOf(stage: string, { stages }: DriveRecord): Omit<PageStage, 'tone'>[] {
  switch (stage) {
    case 'cases':
      return (stages.cases?.results ?? []).map(({ name, status, durationMs, summary, diff, testOutputTail }) => ({
        name: 'case',
        status,
        time: duration(durationMs),
        summary: `${name}: ${summary}`,
        output: [diff.slice(0, MAX_OUTPUT.withFinding), testOutputTail].filter(Boolean).join('\n'),
      }))
    case 'use':
      return (stages.use?.results ?? []).map(({ kind, name, outcome, input, detail }) => ({
        name: kind,
        status: outcome,
        time: '',
        summary: [name, input, detail].filter(Boolean).join(' '),
        output: '',
      }))
    case 'tests':
      return (stages.tests?.results ?? []).map(({ name, status, durationMs, summary }) => ({
        name: 'file',
        status,
        time: duration(durationMs),
        summary: `${name}: ${summary}`,
        output: '',
      }))
    default:
      return []
  }
}
