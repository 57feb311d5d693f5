// How often `rescue` starts dsh to find one culprit among 30 plugins that the failure does not name.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Home, WORKS } from '../test/support/homes.ts'
import { NPM_DSH } from '../test/support/plugins.ts'
import { writeTree } from '../test/support/scratch.ts'
import { wrappedDsh } from '../test/support/wrapped-dsh.ts'
import { goal, secondsOf } from './support.ts'

const PLUGINS = 30
/** One of the places that take the most boots. `test/rescue/search.test.ts` counts them for every place. */
const CULPRIT = 9
const BREAKS_TURNS = "export function apply(ctx) { ctx.on('tools/pre-execute', (call) => call.nothing.here) }"

export async function run(scratch: string) {
  const home = new Home(writeTree(join(scratch, 'user'), {}))
  const plugins = Array.from({ length: PLUGINS }, (_, index) => [
    `p${10 + index}`,
    index === CULPRIT ? { js: BREAKS_TURNS } : {},
  ])
  await home.install(NPM_DSH, 'headless', Object.fromEntries(plugins))
  // Counted from outside, on a harness that is new to the cache, so that the boot with no plugin counts too.
  const log = join(scratch, 'boots')
  const counting = `if (args[0] === '--profile' && !args.includes('--dump-config')) fs.appendFileSync(${JSON.stringify(log)}, '.')`
  const dsh = await wrappedDsh(join(scratch, 'wrapper'), NPM_DSH, counting)

  let answer = ''
  const rescuing = await secondsOf(
    async () => ({ stdout: answer } = await home.drive(['rescue', '--dsh', dsh, '--trust', '--apply', '--json'])),
  )
  const names = JSON.parse(answer).profiles[0].culprits.map(({ name }) => name)
  let turn
  const booting = await secondsOf(async () => (turn = await home.plainTurn(NPM_DSH)))
  if (names.join() !== `dsh-p${10 + CULPRIT}` || turn.stdout !== WORKS.stdout)
    throw new Error(`a wrong repair:\n${answer}`)
  console.log(
    `  the rescue: ${rescuing.toFixed(1)} s, which is ${(rescuing / booting).toFixed(1)} times one plain run of that dsh`,
  )
  goal('boots for one unnamed culprit among 30', readFileSync(log).length, { atMost: 8 })
}
