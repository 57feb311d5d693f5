import { severityOf, isError, type Fault } from '../../record/findings.ts'
import type { Spec } from '../../targets/spec.ts'
import type { Attempt, StageFault } from '../attempt.ts'
import { minimalFailingSets } from './minimal-sets.ts'
import { errorsOf, hasFault, isGate, type Review } from './review.ts'

/** Beyond this many drives of subsets the search stops, and names the sets found so far. */
const MAX_EXPERIMENTS = 100

/** With several packages installed, a fault is placed by driving subsets of them. */
export const placeBlame: Review = async (whole, again) => {
  const { specs, job } = whole
  const isSuspect = (fault: Fault): boolean =>
    ['error', 'warn'].includes(severityOf(fault)) &&
    !['not-checked', 'needs-config', 'over-budget'].includes(fault.code)
  if (specs.length < 2 || !whole.faults.some(isSuspect)) return whole

  const experiments = new Map([[specs.map((_, index) => index).join(), whole]])
  const tried = async (subset: Spec[]): Promise<Attempt | undefined> => {
    const key = subset.map((spec) => specs.indexOf(spec)).join()
    if (!experiments.has(key) && experiments.size < MAX_EXPERIMENTS + specs.length) {
      experiments.set(key, await again(whole, { specs: subset, profile: whole.dsh.profile }, { experiment: true }))
    }
    return experiments.get(key)
  }
  // A package may need a service from one that was left out, and the stages that settings add are the target's own.
  const errorsWith = async (subset: Spec[]): Promise<StageFault[]> => {
    const attempt = await tried(subset)
    const errors = attempt ? errorsOf(attempt) : []
    return errors.filter(
      (fault) => (fault.code !== 'service-missing' || hasFault(whole, fault)) && !isOwnStage(fault, whole),
    )
  }
  const nameOf = (spec: Spec): string =>
    [...experiments.values()].flatMap(({ packages }) => packages).find((installed) => installed.spec === spec)?.name ??
    spec.text

  const alone = new Map<Spec, StageFault[]>()
  for (const spec of specs) alone.set(spec, await errorsWith([spec]))
  const sound = specs.filter((spec) => alone.get(spec)?.length === 0)
  const sets = await minimalFailingSets(sound, async (subset) => (await errorsWith(subset)).length > 0)

  const placed: { parties: Spec[]; fault: StageFault }[] = []
  for (const parties of [...specs.filter((spec) => !sound.includes(spec)).map((spec) => [spec]), ...sets]) {
    const namesOf = (some: Spec[]): string => some.map(nameOf).join(' and ')
    const names = namesOf(parties)
    // One that only ever runs beside its provider may fail by its own fault, which is no clash.
    const waiting: Spec[] = []
    for (const spec of parties)
      if ((await tried([spec]))?.faults.some(({ code }) => code === 'service-missing')) waiting.push(spec)
    const providers = parties.filter((spec) => !waiting.includes(spec))
    const together =
      waiting.length > 0 && providers.length > 0
        ? `${namesOf(waiting)} fails with the services of ${namesOf(providers)}`
        : `${names} clash`
    for (const fault of await errorsWith(parties)) {
      const isTargetAlone = parties.length === 1 && parties[0] === job.spec && !job.settings.together
      const lead = parties.length === 1 ? `${names} fails by itself` : together
      placed.push({ parties, fault: isTargetAlone ? fault : { ...fault, message: `${lead}: ${fault.message}` } })
    }
  }
  const isOthers = (parties: Spec[]): boolean => !job.settings.together && !parties.includes(job.spec)
  const culprits = placed.flatMap(({ parties }) => (isOthers(parties) ? parties : []))
  const attempt =
    culprits.length > 0
      ? await again(whole, { specs: specs.filter((spec) => !culprits.includes(spec)), profile: whole.dsh.profile })
      : whole

  const targetAlone = await tried([job.spec])
  const companionsAlone = await Promise.all(job.settings.with.map((spec) => tried([spec])))
  attempt.reviseFaults((fault) => {
    if (isError(fault) && !isGate(fault)) {
      // Without a companion that was asked for, the target cannot be held to what needs it.
      if (isOwnStage(fault, whole)) return culprits.length > 0 ? [] : [fault]
      return placed.length > 0 ? [] : [fault]
    }
    const isCompanions =
      !(targetAlone && hasFault(targetAlone, fault)) && companionsAlone.some((it) => it && hasFault(it, fault))
    if (!isCompanions || job.settings.together || !isSuspect(fault)) return [fault]
    return isGate(fault) ? [{ code: 'companion-broken', message: fault.message }] : []
  })
  for (const { parties, fault } of placed) {
    if (isOthers(parties))
      attempt.addFault('install', { code: 'companion-broken', message: `${fault.message} (${fault.code})` })
    else attempt.addFault(fault.stage, fault)
  }
  return attempt
}

const isOwnStage = ({ stage }: StageFault, { stages }: Attempt): boolean =>
  stages.some(({ name, applies }) => name === stage && applies !== undefined)
