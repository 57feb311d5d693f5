// Our own cost at the size of a catalogue. The records are copies of real ones, as driving 10,000 would take hours.
import { join } from 'node:path'
import { execa } from 'execa'
import { matrixOf, rowOf } from '../src/record/matrix.ts'
import { newId } from '../src/record/record.ts'
import { ReportStore } from '../src/record/store.ts'
import { readRegistrySettings } from '../src/sandbox/registry-settings.ts'
import { inputsOf } from '../src/drive/resume.ts'
import { Harnesses, jobsOf } from '../src/vitest/jobs.ts'
import { makePlan } from '../src/targets/plan.ts'
import { CLI, PROJECT_ROOT } from '../test/support/cli.ts'
import { NPM_DSH, writePlugin } from '../test/support/plugins.ts'
import { writeTree } from '../test/support/scratch.ts'
import { drivePassing, goal, secondsOf } from './support.ts'

const SAMPLE = 12
const SHARDS = 4
const PEAK = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`

export async function run(scratch: string) {
  const broken = writePlugin(scratch, 'broken', { js: "export function apply() { throw new Error('broken') }" })
  const healthy = Array.from({ length: SAMPLE - 1 }, (_, index) => writePlugin(scratch, `tiny-${index}`))
  const file = { defaults: { dsh: NPM_DSH }, targets: [{ spec: broken, expect: 'fail' }, ...healthy] }
  const { matrix, records } = (await drivePassing(writeTree(scratch, { 'targets.yaml': JSON.stringify(file) }), []))()
  const secondsPerDrive = matrix.durationMs / 1000 / SAMPLE

  const measureAll = async (count: number) => {
    const cwd = await storedRun(join(scratch, String(count)), count, records)
    const shards = Array.from({ length: SHARDS }, (_, index) => `shard-${index + 1}`)
    return {
      planning: await node(cwd, ['-e', PLANNING]),
      reporting: await node(cwd, ['-e', REPORTING]),
      merging: await node(cwd, [CLI, 'merge', ...shards, '--out', 'merged']),
      resuming: await resumed(cwd, count),
    }
  }
  const [small, large] = [await measureAll(1000), await measureAll(10_000)]
  for (const step of Object.keys(small)) {
    const shown = ({ seconds, megabytes }) => `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`
    console.log(`  ${step}: 1,000 in ${shown(small[step])}; 10,000 in ${shown(large[step])}`)
    goal(`${step}, time for ten times the targets`, large[step].seconds / small[step].seconds, { atMost: 12 })
    goal(`${step}, peak MB at 10,000`, large[step].megabytes, { atMost: 1000 })
  }

  goal('resuming 10,000, time over planning them', large.resuming.seconds / large.planning.seconds, { atMost: 3 })
  goal('resuming 10,000, peak MB', large.resuming.megabytes, { atMost: 700 })

  const { seconds } = await resumed(await storedRun(join(scratch, '2000'), 2000, records), 2000)
  console.log(`  resuming 2,000: ${seconds.toFixed(1)} s; driving them: ${(2000 * secondsPerDrive).toFixed(0)} s`)
  goal('resuming 2,000, times faster than driving', (2000 * secondsPerDrive) / seconds, { atLeast: 20 })
}

const built = (path: string) => `(await import(${JSON.stringify(join(PROJECT_ROOT, 'dist', path))}))`
const PLANNING = `const suite = await ${built('src/vitest/suite.js')}.Suite.open({}, { notify() {} })
  await suite.generate(process.cwd() + '/suite')`
const REPORTING = `const store = new ${built('src/record/store.js')}.ReportStore('.dsh-drive')
  await ${built('reporters/publish.js')}.publishMatrix(store, await store.matrix())`

/** The time and the peak memory of a process of its own. */
async function node(cwd: string, args: string[]) {
  let stderr = ''
  const seconds = await secondsOf(async () => ({ stderr } = await execa('node', ['--import', PEAK, ...args], { cwd })))
  return { seconds, megabytes: Math.max(...[...stderr.matchAll(/^peak (\d+)$/gm)].map(([, kb]) => kb / 1024)) }
}

/** The whole command: planning, vitest and reporting. */
async function resumed(cwd: string, count: number) {
  const cost = await node(cwd, [CLI, '--resume'])
  const { rows } = await new ReportStore(join(cwd, '.dsh-drive')).matrix()
  if (rows.filter(({ reused }) => reused).length !== count) throw new Error('not every record was reused')
  return cost
}

/** A folder in which `count` pinned targets look as if they had been driven, both whole and in shards. */
async function storedRun(cwd: string, count: number, samples) {
  const targets = Array.from({ length: count }, (_, index) => `  - dsh-plugin-${index}@1.0.0\n`).join('')
  // Nothing listens there, so a target that is not reused asks no real registry.
  const defaults = { dsh: NPM_DSH, expect: ['pass', 'fail'], registry: 'http://127.0.0.1:9/' }
  writeTree(cwd, { 'targets.yaml': `defaults: ${JSON.stringify(defaults)}\ntargets:\n${targets}` })
  const registry = await readRegistrySettings(cwd)
  const jobs = await jobsOf(await makePlan({ cwd }), new Harnesses({ registry, notify: console.log }), {})

  const drives = []
  for (const [index, job] of jobs.entries()) {
    const record = structuredClone(samples[index % samples.length])
    Object.assign(record.target, { id: job.id, kind: 'npm', spec: job.spec.text })
    Object.assign(record.run, {
      runId: newId('tdr'),
      inputs: await inputsOf({ job, run: { registry } }, [job.spec.text]),
    })
    delete record.evidence
    drives.push({ record, row: rowOf(record, { index, profile: 'auto', expect: defaults.expect }) })
  }
  const store = async (out: string, some, shard?) => {
    const files = some.map(({ record }) => [`runs/${record.run.runId}.json`, JSON.stringify(record, null, 2)])
    const rows = some.map(({ row }) => row)
    await new ReportStore(writeTree(join(cwd, out), Object.fromEntries(files))).saveMatrix(
      matrixOf(rows, { durationMs: 0, shard }),
    )
  }
  await store('.dsh-drive', drives)
  for (let index = 1; index <= SHARDS; index++) {
    const some = drives.filter((_, place) => place % SHARDS === index - 1)
    await store(`shard-${index}`, some, { index, count: SHARDS, plan: 'plan' })
  }
  return cwd
}
