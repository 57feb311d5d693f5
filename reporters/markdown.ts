import { caseOutcome, type CaseResult } from '../src/record/case-result.ts'
import type { Comparison } from '../src/record/compare.ts'
import type { Finding } from '../src/record/findings.ts'
import { isAsExpected, nameOf, type Matrix, type MatrixRow } from '../src/record/matrix.ts'
import { stageResultsOf, type DriveRecord, type Stages } from '../src/record/record.ts'
import { counted, duration, listed } from '../src/support/wording.ts'
import { groupByCause, namesOf } from './causes.ts'
import { CHANGE_HEADINGS, changeLines, comparedLine } from './changes.ts'
import { columnOf, gridOf, totalsLine, verdictLabel } from './grid.ts'
import { USED_HEADINGS, usedOf } from './used.ts'

const MARKS = { pass: '✅', fail: '❌', partial: '⚠️', unknown: '❔' }

const isMatrix = (stored: DriveRecord | Matrix): stored is Matrix => Array.isArray(stored.rows)

export const renderStored = (stored: DriveRecord | Matrix): string =>
  isMatrix(stored) ? renderMatrix(stored) : renderRecord(stored)

export function renderMatrix(matrix: Matrix, comparison?: Comparison): string {
  const { rows, skipped = [], shard } = matrix
  const shared = groupByCause(rows).filter((group) => group.rows.length > 1)
  const attention = rows.filter((row) => row.verdict !== 'pass' || !isAsExpected(row))
  const ofShard = shard ? `, shard ${shard.index} of ${shard.count}` : ''
  return blocks(
    '# dsh-drive matrix',
    `**${totalsLine(matrix)}** in ${duration(matrix.durationMs)} (${code(matrix.id)}, ${text(matrix.createdAt)}${ofShard})`,
    comparison && renderComparison(comparison),
    gridTable(matrix),
    shared.length > 0 && '## Shared causes',
    shared.length > 0 &&
      table(
        ['Drives', 'dsh', 'Finding', 'Cause', 'Targets'],
        shared.map((group) => [
          String(group.rows.length),
          text(group.harness ?? ''),
          text(group.code),
          text(group.cause),
          text(listed(namesOf(group))),
        ]),
      ),
    attention.length > 0 && '## Causes and fixes',
    attention.map(rowSection).join('\n\n'),
    usedSection(matrix),
    ...rows.map((row) => row.cases && caseSection(`Cases of ${nameOf(row)} on ${columnOf(row)}`, row.cases)),
    skipped.length > 0 && '## Skipped',
    skipped.map(({ id, reason }) => `- ${text(id)}: ${text(reason)}`).join('\n'),
  )
}

function usedSection(matrix: Matrix): string | false {
  const { lines, advice } = usedOf(matrix)
  const cells = lines.map((line) => line.map(text))
  return lines.length > 0 && blocks('## What was used', table(USED_HEADINGS, cells), advice).trimEnd()
}

function callsSection({ results = [], used = '' }: NonNullable<Stages['use']>): string | false {
  const rows = results.map(({ kind, name, outcome, input = '', detail = '' }) =>
    [kind, name, outcome, input, detail].map(text),
  )
  return (
    used !== '' &&
    blocks(
      '## What was used',
      text(used),
      rows.length > 0 && table(['Kind', 'Name', 'Outcome', 'Input', 'Detail'], rows),
    ).trimEnd()
  )
}

function renderComparison(comparison: Comparison): string {
  const lines = changeLines(comparison).map((line) => line.map(text))
  return blocks('## Changes', comparedLine(comparison), lines.length > 0 && table(CHANGE_HEADINGS, lines)).trimEnd()
}

export function renderRecord(record: DriveRecord): string {
  const { run, target, stages, verdict, verdictReason, findings = [], added, costs = {}, reproduce } = record
  const { resolved } = target
  const results = stageResultsOf(record)
  const costList = Object.entries(costs).map(([name, value]) => `${name} ${String(value)}`)
  const additions = Object.entries({ rows: added?.rows, tools: added?.tools, commands: added?.commands })
  return blocks(
    `# ${MARKS[verdict]} ${text(target.id ?? target.spec)}: ${verdict}`,
    `Reason: ${text(verdictReason)}`,
    [
      `- Target: ${code(target.spec)}${resolved ? `, installed as ${code(`${resolved.packageName}@${resolved.packageVersion}`)}` : ''}`,
      `- On: ${text(columnOf({ harness: run.harnessVersion, profile: run.profile }))}, Node ${text(run.node)}, ${text(run.platform)}`,
      `- Run: ${code(run.runId)}, ${text(run.startedAt)}, ${duration(run.durationMs)}`,
      ...additions.flatMap(([kind, names = []]) =>
        names.length > 0 ? [`- Adds ${kind}: ${names.map(code).join(', ')}`] : [],
      ),
      ...(costList.length > 0 ? [`- Costs: ${text(costList.join(', '))}`] : []),
      ...(reproduce ? [`- Reproduce: ${code(reproduce)}`] : []),
    ].join('\n'),
    table(
      ['Stage', 'Status', 'Time', 'Summary'],
      results.map(([name, { status, summary, durationMs }]) => [
        text(name),
        text(status),
        durationMs ? duration(durationMs) : '',
        text(summary),
      ]),
    ),
    findings.length > 0 && `## ${counted(findings.length, 'finding')}`,
    findings.map(findingItem).join('\n'),
    stages.use && callsSection(stages.use),
    stages.cases?.results && caseSection('Cases', stages.cases.results),
    ...results.map(
      ([name, { outputTail }]) =>
        outputTail &&
        findings.some(({ stage }) => stage === name) &&
        `## Output of ${text(name)}\n\n${fenced(outputTail)}`,
    ),
  )
}

function gridTable(matrix: Matrix): string {
  const { columns, lines } = gridOf(matrix)
  const verdict = (row: MatrixRow): string => `${MARKS[row.verdict]} ${verdictLabel(row)}`
  if (columns.length > 1) {
    const cell = (row: MatrixRow | undefined): string =>
      row
        ? `${verdict(row)}${row.verdict !== 'pass' && row.findings?.[0] ? `: ${text(row.findings[0].code)}` : ''}`
        : ''
    return table(
      ['Target', ...columns.map(text)],
      lines.map(({ name, cells }) => [text(name), ...cells.map(cell)]),
    )
  }
  return table(
    ['Target', text(columns[0] ?? 'dsh'), 'Profile', 'Time', 'Summary'],
    matrix.rows.map((row) => [
      text(nameOf(row)),
      verdict(row),
      text(row.profileUsed ?? ''),
      duration(row.durationMs),
      text(row.summary),
    ]),
  )
}

export function caseSection(title: string, results: CaseResult[]): string {
  const rows = results.map((result) => {
    const { name, steps, totalTokens, changedFiles, summary } = result
    return [name, caseOutcome(result), `${steps}`, `${totalTokens}`, listed(changedFiles), summary].map(text)
  })
  const evidence = results
    .filter(({ status, diff, testOutputTail }) => status !== 'passed' && (diff || testOutputTail))
    .flatMap(({ name, diff, testOutputTail }) => [
      `### ${text(name)}`,
      diff && fenced(diff.trimEnd(), 'diff'),
      testOutputTail && fenced(testOutputTail),
    ])
  return blocks(
    `## ${text(title)}`,
    table(['Case', 'Result', 'Steps', 'Tokens', 'Changed files', 'Summary'], rows),
    ...evidence,
  ).trimEnd()
}

function rowSection(row: MatrixRow): string {
  const findings = row.findings?.map(findingItem) ?? [`- ${text(row.summary)}`]
  const expected = isAsExpected(row) || row.expect === undefined ? [] : [`- Expected: ${text(row.expect.join(' or '))}`]
  const items = [...findings, ...expected, ...(row.reproduce ? [`- Reproduce: ${code(row.reproduce)}`] : [])]
  return `### ${text(nameOf(row))} on ${text(columnOf(row))}: ${verdictLabel(row)}\n\n${items.join('\n')}`
}

const findingItem = ({ code: name, stage, blame, message, fix }: Finding): string =>
  `- **${text(name)}** in ${text(stage)}, blame: ${blame}. ${text(message)}\n  - Fix: ${prose(fix)}`

const blocks = (...parts: (string | false | undefined)[]): string => `${parts.filter(Boolean).join('\n\n')}\n`

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** Text that stays text: no markup, no link, no new line. */
export function text(value: string): string {
  return value.replaceAll(/\s+/g, ' ').replaceAll(/[\\`*_[\]<>|&~$#]|(?<=https?):|(?<=www)\./g, '\\$&')
}

/** Our own sentences keep their code spans. */
const prose = (value: string): string =>
  value
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? code(part) : text(part)))
    .join('')

/** Not for table cells, where a pipe would end it. */
export function code(value: string): string {
  const fence = fenceFor(value, 1)
  const padding = fence.length > 1 ? ' ' : ''
  return `${fence}${padding}${value.replaceAll(/\s+/g, ' ')}${padding}${fence}`
}

export const fenced = (value: string, language = 'text'): string =>
  `${fenceFor(value, 3)}${language}\n${value}\n${fenceFor(value, 3)}`

function fenceFor(value: string, least: number): string {
  return '`'.repeat((value.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), least))
}
