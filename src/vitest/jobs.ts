import { isAbsolute, relative } from 'node:path'
import { defaultHarness } from '../harness/default-harness.ts'
import { findHarness, type Harness } from '../harness/harness.ts'
import type { InstallContext } from '../harness/install-harness.ts'
import { shellLine } from '../support/wording.ts'
import type { Job } from '../stages/job.ts'
import type { Plan, PlanRequest } from '../targets/plan.ts'
import type { Target } from '../targets/target.ts'
import type { SuiteOptions } from './options.ts'

/** Finds each harness once, however many targets and reruns name it. */
export class Harnesses {
  readonly #found = new Map<string | undefined, Harness>()
  readonly #context: InstallContext

  constructor(context: InstallContext) {
    this.#context = context
  }

  async named(name: string | undefined): Promise<Harness> {
    const harness =
      this.#found.get(name) ??
      (await (name === undefined ? defaultHarness(this.#context) : findHarness(name, this.#context)))
    this.#found.set(name, harness)
    return harness
  }
}

/** Targets × harnesses × profiles. */
export async function jobsOf(plan: Plan, harnesses: Harnesses, request: SuiteOptions): Promise<Job[]> {
  const jobs: Job[] = []
  for (const { harnesses: names, profiles, ...target } of plan.targets) {
    // A tag and the version that it stands for are one harness.
    const found = new Map<string, Harness>()
    for (const name of names.length > 0 ? names : [undefined]) {
      const harness = await harnesses.named(name)
      found.set(harness.identity, harness)
    }
    for (const harness of found.values()) {
      const setup = setupOf(target, request)
      for (const profile of profiles) {
        jobs.push({
          ...target,
          harness,
          profile,
          reusable: [],
          setup,
          reproduce: setup
            ? shellLine(['dsh-drive', '--from-profile', setup.profile, '--dsh', dshFlagOf(harness, request)])
            : reproduceCommand(target, harness, profile, request),
        })
      }
    }
  }
  return jobs
}

function setupOf({ id }: Pick<Target, 'id'>, { setup }: SuiteOptions): Job['setup'] {
  if (!setup || (id !== setup.wholeId && !setup.plugins.includes(id))) return undefined
  return { home: setup.home, profile: setup.profile, plugin: id === setup.wholeId ? undefined : id }
}

/** By identity, the `--dsh` values of the harnesses that their version alone does not tell apart. */
export function namesakeHarnesses(jobs: Job[], request: PlanRequest): Map<string, string> {
  const harnesses = new Map(jobs.map(({ harness }) => [harness.identity, harness]))
  const namesakes = [...Map.groupBy(harnesses.values(), ({ version }) => version).values()].filter(
    (it) => it.length > 1,
  )
  return new Map(namesakes.flat().map((harness) => [harness.identity, dshFlagOf(harness, request)]))
}

function dshFlagOf({ name }: Harness, { cwd = '.' }: PlanRequest): string {
  const nearby = `./${relative(cwd, name)}`
  return isAbsolute(name) && !nearby.startsWith('./../') ? nearby : name
}

function reproduceCommand(
  { id, spec, source, catalogue, settings }: Omit<Target, 'harnesses' | 'profiles'>,
  harness: Harness,
  profile: string,
  request: PlanRequest,
): string {
  const flag = (name: string, value: string): string[] =>
    value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value]
  const companions = settings.with.map(({ text }) => text)
  const specs = settings.together
    ? ['--together', spec.text, ...companions]
    : [spec.text, ...companions.flatMap((text) => flag('with', text))]
  const from = (name: string, file: string): string[] => [
    ...flag(name, relative(request.cwd ?? '.', file) || '.'),
    ...flag('only', id),
  ]
  const what = source
    ? from('targets', source.file)
    : catalogue !== undefined
      ? from('catalogue', catalogue)
      : spec.integration?.type === 'nothing'
        ? ['case', 'run', ...(settings.cases?.patterns ?? [])]
        : specs
  const where = [
    ...flag('dsh', dshFlagOf(harness, request)),
    ...(profile === 'auto' ? [] : flag('profile', profile)),
    ...(request.settings?.use === false ? ['--no-use'] : []),
    ...(request.settings?.confine === undefined ? [] : [request.settings.confine ? '--confine' : '--trust']),
  ]
  return shellLine([
    'dsh-drive',
    ...(spec.text.startsWith('-') && !source ? [...where, '--', ...what] : [...what, ...where]),
  ])
}
