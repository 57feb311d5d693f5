import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import type { MatrixRow } from '../../src/record/matrix.ts'
import { stageResultsOf, type DriveRecord } from '../../src/record/record.ts'
import { screenshotsOf } from '../../src/record/screenshots.ts'
import type { ReportStore } from '../../src/record/store.ts'
import { duration } from '../../src/support/wording.ts'
import { dataElement } from './markup.ts'
import type { PageDetails } from './page-data.ts'

// These keep a catalogue's page small enough to open. The records hold the rest.
const MAX_SCREENSHOT_BYTES = 48 * 2 ** 20
const MAX_OUTPUT = { withFinding: 8000, without: 1000 }

/** The elements that hold each row's details, and each distinct screenshot once. */
export async function driveElements(ids: Map<MatrixRow, string>, store: ReportStore): Promise<Buffer[]> {
  const elements: Buffer[] = []
  const screenshots = new Set<string>()
  let room = MAX_SCREENSHOT_BYTES
  const embed = (png: Buffer): string | null => {
    const id = `png-${createHash('sha256').update(png).digest('hex')}`
    if (screenshots.has(id)) return id
    if (png.length > room) return null
    room -= png.length
    screenshots.add(id)
    elements.push(dataElement(id, `data:image/png;base64,${png.toString('base64')}`))
    return id
  }
  const embedAll = async (record: DriveRecord): Promise<PageDetails['screenshots']> => {
    const embedded = []
    for (const { title, path } of screenshotsOf(record)) {
      const png = await readFile(store.path(path)).catch(() => undefined)
      if (png) embedded.push({ title, image: embed(png) })
    }
    return embedded
  }

  // Those that did not pass come first, and so get the room.
  for (const [row, id] of [...ids].sort(([a], [b]) => Number(a.verdict === 'pass') - Number(b.verdict === 'pass'))) {
    const record = row.runId === undefined ? undefined : await store.record(row.runId).catch(() => undefined)
    const details: PageDetails = {
      facts: factsOf(row, record),
      findings: row.findings ?? [],
      stages: record ? stagesOf(record) : [],
      screenshots: record ? await embedAll(record) : [],
    }
    elements.push(dataElement(id, details))
  }
  return elements
}

function factsOf(row: MatrixRow, record: DriveRecord | undefined): PageDetails['facts'] {
  const resolved = record?.target.resolved
  const facts = {
    Result: row.findings?.length ? undefined : row.summary,
    Spec: row.target,
    Installed: resolved && `${resolved.packageName}@${resolved.packageVersion}`,
    Profile: row.profileUsed,
    Tools: record?.added?.tools.join(', '),
    Commands: record?.added?.commands.join(', '),
    Used: row.used,
    Baseline: row.baseline,
    Reproduce: row.reproduce,
    Record: row.runId,
  }
  return Object.entries(facts).flatMap(([term, value]) => (value ? [[term, value]] : []))
}

function stagesOf(record: DriveRecord): PageDetails['stages'] {
  const stages = stageResultsOf(record).map(([name, { status, durationMs, summary, outputTail = '' }]) => {
    const limit = record.findings?.some(({ stage }) => stage === name) ? MAX_OUTPUT.withFinding : MAX_OUTPUT.without
    const output = outputTail.length > limit ? `…${outputTail.slice(-limit)}` : outputTail
    return { name, status, time: durationMs ? duration(durationMs) : '', summary, output }
  })
  const cases = (record.stages.cases?.results ?? []).map(
    ({ name, status, durationMs, summary, diff, testOutputTail }) => ({
      name: 'case',
      status,
      time: duration(durationMs),
      summary: `${name}: ${summary}`,
      output: [diff.slice(0, MAX_OUTPUT.withFinding), testOutputTail].filter(Boolean).join('\n'),
    }),
  )
  const calls = (record.stages.use?.results ?? []).map(({ kind, name, outcome, input, detail }) => ({
    name: kind,
    status: outcome,
    time: '',
    summary: [name, input, detail].filter(Boolean).join(' '),
    output: '',
  }))
  const tests = (record.stages.tests?.results ?? []).map(({ name, status, durationMs, summary }) => ({
    name: 'file',
    status,
    time: duration(durationMs),
    summary: `${name}: ${summary}`,
    output: '',
  }))
  const parts: Partial<Record<string, PageDetails['stages']>> = { tests, cases, use: calls }
  return stages.flatMap((stage) => [stage, ...(parts[stage.name] ?? [])])
}
