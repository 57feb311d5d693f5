// dsh-drive against the four bare calls, on plugins with no browser half.
import { pack, sidesIn } from './bare-calls.ts'
import { byTurns, goal, ratioOf } from './support.ts'

const PLUGINS = 24
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3)

export async function run(scratch: string) {
  const { baseline, floor, ours } = await sidesIn(scratch)
  const plugins = await pack(scratch, PLUGINS, 0)

  const one = plugins.slice(0, 1)
  for (const warmUp of [baseline(one), ours(one)]) await warmUp()
  const single = await byTurns({ baseline: baseline(one), ours: ours(one, '--no-use') }, 7)
  goal('one plugin, our time over the baseline', ratioOf(single.ours, single.baseline), { atMost: 1.5 })

  const sides = { baseline: baseline(plugins), floor: floor(plugins), ours: ours(plugins, '--no-use') }
  const many = await byTurns({ ...sides, withUse: ours(plugins) }, ROUNDS)
  goal(`${PLUGINS} plugins, our speed over the baseline`, ratioOf(many.baseline, many.ours), { atLeast: 3 })
  goal(`${PLUGINS} plugins, our time over the floor`, ratioOf(many.ours, many.floor), { atMost: 1 })
  goal('with every check, our speed over the baseline', ratioOf(many.baseline, many.withUse), { atLeast: 2.2 })
}
