// dsh-drive, with every default check but `use`, against the four bare calls that a checker cannot do without.
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { execa } from 'execa'
import pLimit from 'p-limit'
import { findHarness } from '../src/harness/harness.ts'
import { readRegistrySettings } from '../src/sandbox/registry-settings.ts'
import { ownPnpm } from '../src/sandbox/toolchain.ts'
import { NPM_DSH, toolModule, writePlugin } from '../test/support/plugins.ts'
import { byTurns, drivePassing, goal, ratioOf } from './support.ts'

const PLUGINS = 24
const BASELINE_PNPM = '11.7.0'

export async function run(scratch: string) {
  const { argv } = await findHarness(NPM_DSH, { registry: await readRegistrySettings('.'), notify: console.log })
  await execa('npm', ['install', '--silent', '--prefix', join(scratch, 'pnpm'), `pnpm@${BASELINE_PNPM}`])
  const pnpms = { old: join(scratch, 'pnpm/node_modules/.bin'), ours: dirname(ownPnpm().executable) }
  const plugins = []
  for (let index = 0; index < PLUGINS; index++) {
    const folder = join(scratch, writePlugin(scratch, `tiny-${index}`, { js: toolModule(`tiny_${index}`) }))
    await execa(ownPnpm().executable, ['pack', '--out', `${folder}.tgz`], { cwd: folder })
    plugins.push({ name: `dsh-tiny-${index}`, tarball: `${folder}.tgz` })
  }

  async function fourCalls({ name, tarball }, pnpm: string) {
    const root = await mkdtemp(join(scratch, 'calls-'))
    await mkdir(join(root, 'work'))
    const env = {
      PATH: [pnpm, dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: root,
      DSH_HOME: join(root, 'dsh'),
      DSH_TELEMETRY_DISABLED: '1',
      pnpm_config_update_notifier: 'false',
    }
    const dsh = execa({ cwd: join(root, 'work'), env, extendEnv: false, stdin: 'ignore' })
    await dsh`${argv} plugin --profile headless add ${tarball}`
    await dsh`${argv} --profile headless --dump-config`
    // With no key the boot ends at its first request to the model.
    const { stderr } = await dsh({ reject: false })`${argv} --profile headless ok`
    if (!stderr.includes('MISSING_CREDENTIAL')) throw new Error(`the bare boot ended early: ${stderr}`)
    await dsh`${argv} plugin --profile headless remove ${name}`
    await rm(root, { recursive: true })
  }
  const bare = (some, pnpm: string, atOnce: number) => () => pLimit(atOnce).map(some, (it) => fourCalls(it, pnpm))
  const ours = (some) => () =>
    drivePassing(scratch, ['--no-use', '--dsh', NPM_DSH, ...some.map(({ tarball }) => tarball)])

  const one = plugins.slice(0, 1)
  for (const warmUp of [bare(one, pnpms.old, 1), ours(one)]) await warmUp()
  const single = await byTurns({ baseline: bare(one, pnpms.old, 1), ours: ours(one) }, 7)
  goal('one plugin, our time over the baseline', ratioOf(single.ours, single.baseline), { atMost: 1.5 })

  const many = await byTurns(
    {
      baseline: bare(plugins, pnpms.old, 1),
      floor: bare(plugins, pnpms.ours, availableParallelism()),
      ours: ours(plugins),
    },
    3,
  )
  goal(`${PLUGINS} plugins, our speed over the baseline`, ratioOf(many.baseline, many.ours), { atLeast: 2.2 })
  goal(`${PLUGINS} plugins, our time over the floor`, ratioOf(many.ours, many.floor), { atMost: 1.25 })
}
