// How often each way of comparing raises a false alarm, and how often it catches a real slowdown, on a busy machine.
// docs/benchmarks.md has the figures.
import { mkdir, writeFile } from 'node:fs/promises'
import { availableParallelism, loadavg } from 'node:os'
import { join } from 'node:path'
import { compareReports } from '../src/bench/compare.ts'
import { parseManifest } from '../src/bench/manifest.ts'
import { measure } from '../src/bench/measure.ts'
import { measurePaired } from '../src/bench/paired.ts'
import { median } from '../src/bench/statistics.ts'
import { asStored } from '../src/bench/stored-report.ts'
import { startProcess } from '../src/sandbox/process.ts'
import { goal } from './support.ts'

const COMPARISONS = 40
// Enough that starting the process, which both sides pay alike, is a small part of the time.
const ITERATIONS = 24_000

// Load that comes and goes does more harm to a comparison than load that stays.
const BURSTS = `
  const idle = new Int32Array(new SharedArrayBuffer(4))
  for (;;) {
    for (const end = Date.now() + Math.random() * 1000; Date.now() < end; );
    Atomics.wait(idle, 0, 0, Math.random() * 1000)
  }`

// Every setting has its default, the limit of 20% among them.
const manifest = parseManifest(
  JSON.stringify({
    schemaVersion: 1,
    suite: { name: 'count', revision: '1' },
    target: { name: 'count', revision: '1', files: ['count'] },
    runner: { executable: 'count' },
    scorer: { version: 'dsh-benchmark-scorer/1' },
    cases: [{ id: 'count', argv: [], expected: { stdoutJsonlLines: 1 } }],
  }),
  'manifest',
)

export async function run(scratch: string) {
  // Processes, not threads: busy threads of our own would slow every fork, and so pad both sides' times.
  const load = Array.from({ length: availableParallelism() }, () =>
    startProcess([process.execPath, '-e', BURSTS], { cwd: scratch, env: {}, timeoutMs: 3_600_000 }),
  )
  try {
    const baselineRoot = await revision(join(scratch, 'baseline'), ITERATIONS)
    const same = await trials(baselineRoot, await revision(join(scratch, 'same'), ITERATIONS))
    const slower = await trials(baselineRoot, await revision(join(scratch, 'slower'), ITERATIONS * 1.5))
    console.table({ 'identical code': same, '50% more work': slower })
    console.log(`${COMPARISONS} comparisons a row, ${load.length} cores, load average ${loadavg()[1]?.toFixed(1)}`)
    goal('false alarms', same['paired fails'], { atMost: 2 })
    goal('slowdowns caught', slower['paired fails'], { atLeast: 38 })
  } finally {
    for (const burner of load) burner.kill()
    await Promise.all(load.map(({ result }) => result))
  }
}

/** A shell loop, because its time is nearly all work. Most of a short Node program's time is Node's start. */
async function revision(root: string, iterations: number) {
  await mkdir(root)
  const program = `#!/bin/sh\ni=0\nwhile [ $i -lt ${iterations} ]; do i=$((i + 1)); done\necho true\n`
  await writeFile(join(root, 'count'), program, { mode: 0o755 })
  return root
}

async function trials(baselineRoot: string, root: string) {
  const paired = []
  const unpaired = []
  for (let trial = 0; trial < COMPARISONS; trial++) {
    const [entry] = (await measurePaired(manifest, { root, baselineRoot })).comparison.cases
    if (!entry?.slowdown) throw new Error('the program under test failed')
    paired.push({ ...entry.slowdown, pairs: entry.current.summary.totalRuns })
    const before = asStored(await measure(manifest, { root: baselineRoot }))
    unpaired.push(compareReports(manifest, before, asStored(await measure(manifest, { root }))).comparison)
  }
  return {
    'compare fails': unpaired.filter(({ passed }) => !passed).length,
    'paired fails': paired.filter(({ outcome }) => outcome === 'slower').length,
    undecided: paired.filter(({ outcome }) => outcome === 'undecided').length,
    'median pairs': median(paired.map(({ pairs }) => pairs)),
    'median estimate, %': Math.round(median(paired.map(({ estimatePct }) => estimatePct ?? NaN))),
  }
}
