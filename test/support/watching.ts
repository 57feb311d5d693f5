import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect, onTestFinished, vi } from 'vitest'

export const patiently = { timeout: 120_000, interval: 100 }

/** Follows a program in watch mode, and ends it with the test. */
export function watching(run) {
  let output = ''
  run.all.on('data', (chunk) => (output += stripVTControlCharacters(String(chunk))))
  onTestFinished(async () => {
    run.kill('SIGTERM')
    await run
  })
  const afterRuns = (count) =>
    vi.waitFor(() => expect(output.match(/Report: .*matrix/g) ?? [], output).toHaveLength(count), patiently)
  return { run, afterRuns, output: () => output }
}

/** The verdicts of each target's stored drives, the oldest first. */
export function verdictsIn(cwd) {
  const runs = join(cwd, '.dsh-drive', 'runs')
  const records = readdirSync(runs)
    .map((name) => JSON.parse(readFileSync(join(runs, name), 'utf8')))
    .sort((a, b) => a.run.finishedAt.localeCompare(b.run.finishedAt))
  const byId = Object.entries(Object.groupBy(records, ({ target }) => target.id))
  return Object.fromEntries(byId.map(([id, all]) => [id, all.map(({ verdict }) => verdict)]))
}
