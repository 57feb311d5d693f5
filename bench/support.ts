import { join } from 'node:path'
import { median } from '../src/bench/statistics.ts'
import { cli } from '../test/support/cli.ts'
import { readResults } from '../test/support/plugins.ts'

export async function secondsOf(work: () => Promise<unknown>) {
  const startedAt = performance.now()
  await work()
  return (performance.now() - startedAt) / 1000
}

/** Each side's times. The order turns each round, so that a machine which slows down harms no side more. */
export async function byTurns(sides: Record<string, () => Promise<unknown>>, rounds: number) {
  const entries = Object.entries(sides)
  const times = Object.fromEntries(entries.map(([name]) => [name, [] as number[]]))
  for (let round = 0; round < rounds; round++) {
    const first = round % entries.length
    for (const [name, work] of [...entries.slice(first), ...entries.slice(0, first)])
      times[name].push(await secondsOf(work))
  }
  for (const [name, seconds] of Object.entries(times))
    console.log(`  ${name}: ${seconds.map((it) => it.toFixed(2)).join(', ')} s`)
  return times
}

/** The median of the rounds' ratios. */
export const ratioOf = (above: number[], below: number[]) => median(above.map((it, round) => it / below[round]))

export function goal(label: string, value: number, { atLeast = -Infinity, atMost = Infinity }) {
  const holds = value >= atLeast && value <= atMost
  const wanted = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`
  console.log(`${holds ? '✓' : '✗'} ${label}: ${Number(value.toPrecision(3))} (${wanted})`)
  if (!holds) process.exitCode = 1
}

/** Runs the built CLI. A run in which anything did not pass has measured something else, so it throws. */
export async function drivePassing(cwd: string, args: string[]) {
  const { exitCode, all } = await cli(args, { cwd })
  if (exitCode !== 0) throw new Error(`dsh-drive exited with ${exitCode}:\n${all?.slice(-3000)}`)
  return () => readResults(join(cwd, '.dsh-drive'))
}
