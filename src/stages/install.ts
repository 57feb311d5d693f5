import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { addPackage, lockedResolution, manifestSchema, readManifest } from '../harness/add-package.ts'
import { CONTROL_TASK } from '../harness/control.ts'
import { Dsh, STOCK_PROFILES } from '../harness/dsh.ts'
import { messageOf } from '../support/errors.ts'
import { NO_CATALOGUE } from '../record/exit-code.ts'
import { isError, type Fault } from '../record/findings.ts'
import { withLock } from '../sandbox/cache.ts'
import type { Integration, Spec } from '../targets/spec.ts'
import { sharesStore, type Attempt, type InstalledPackage } from './attempt.ts'
import { installFault } from './checks/install-faults.ts'
import { monorepoFault } from './checks/monorepo.ts'
import { weighInstall } from './costs.ts'
import { installIntegration, integrationContent } from './integration.ts'
import { npmrcText } from './secrets.ts'
import { gitVariables, pinnedContent, prepareSource, remoteContent, writeNpmrc, type Refusal } from './sources.ts'
import type { Outcome, Stage } from './stage.ts'

export const install: Stage = {
  name: 'install',
  limitMs: ({ settings }) => settings.installTimeoutMs * (4 + 2 * settings.with.length),

  async run(attempt) {
    const log: InstallLog = { output: '', exitCode: null, attempts: 1, builds: new Set(), faults: [], notes: [] }
    const refusal = await installAll(attempt, log)
    if (refusal && isAboutTarget(refusal.fault, attempt))
      refusal.fault = (await monorepoFault(attempt.job.spec, attempt)) ?? refusal.fault
    const names = attempt.packages.map(({ name, manifest, spec }) =>
      spec.integration ? spec.text : `${name}@${manifest.version}`,
    )
    if (!refusal && attempt.packages.some(({ spec }) => !spec.integration))
      log.faults.push(...(await weighInstall(attempt)))
    const builds = log.builds.size > 0 ? [`allowed the build of ${[...log.builds].join(', ')}`] : []
    return {
      summary: [`installed ${names.join(', ')}`, ...log.notes, ...builds].join('; '),
      faults: refusal ? [...log.faults, refusal.fault] : log.faults,
      // A version gate that was lifted is a fault, but the drive goes on behind it.
      blocks: refusal !== undefined,
      process: { exitCode: log.exitCode, output: log.output + (refusal?.output ?? '') },
      attempts: log.attempts,
      fields: { allowBuildsNeeded: log.builds.size > 0 },
    } satisfies Outcome
  },
}

interface InstallLog {
  output: string
  exitCode: number | null
  attempts: number
  builds: Set<string>
  faults: Fault[]
  notes: string[]
}

/** The target is installed first, so a refusal is its own while nothing is installed. */
function isAboutTarget({ code, message }: Fault, { job, hasTarget, packages }: Attempt): boolean {
  const isUnusable = code === 'install-failed' || message === job.spec.problem
  return (
    isUnusable && hasTarget && packages.length === 0 && !job.spec.integration && job.spec.location !== job.catalogue
  )
}

async function installAll(attempt: Attempt, log: InstallLog): Promise<Refusal | undefined> {
  const { job, sandbox, context, variation } = attempt
  const refusal = (await whyNotStart(attempt)) ?? (await whyNoControl(attempt))
  if (refusal) return refusal
  await writeNpmrc(sandbox, context, true)

  const oldSpec = attempt.hasTarget ? job.settings.upgradeFrom : undefined
  const old = oldSpec && (await installOldVersion(oldSpec, attempt, log))
  if (old && 'fault' in old) return old
  attempt.packages = []
  for (const spec of attempt.specs) {
    const installed = spec.integration
      ? await installEntries(spec, spec.integration, attempt, log)
      : await installOne(spec, attempt, log, spec === job.spec ? old?.name : undefined)
    if ('fault' in installed) return installed
    attempt.packages.push(installed)
  }
  if (old && old.name !== attempt.packages[0]?.name) {
    return { fault: { code: 'bad-spec', message: `upgradeFrom is ${old.name}, which is not the target's package` } }
  }

  if (
    job.profile === 'auto' &&
    attempt.dsh.profile !== 'web' &&
    attempt.packages.some(({ manifest }) => manifest.dsh.client)
  ) {
    // The sandbox stays, so that its store spares the second download.
    await rm(attempt.dsh.profileFolder, { recursive: true })
    attempt.dsh = new Dsh(job.harness, sandbox, 'web')
    Object.assign(log, { output: '', faults: [], notes: [] })
    return installAll(attempt, log)
  }
  attempt.copies = (await attempt.dsh.harnessPackages()).filter(
    (name) => !attempt.packages.some((it) => it.name === name),
  )
  for (const name of variation.withoutCopies ?? []) {
    const folder = attempt.dsh.packageFolder(name)
    if (sandbox.holds(folder)) await rm(folder, { recursive: true, force: true })
  }
  await writeNpmrc(sandbox, context, false)
  return undefined
}

async function whyNotStart({ job, specs, context }: Attempt): Promise<Refusal | undefined> {
  const problem =
    specs.find((spec) => spec.problem !== undefined)?.problem ??
    (await npmrcText(job.settings).then(() => undefined, messageOf))
  const cause = job.spec.location === job.catalogue ? NO_CATALOGUE : undefined
  if (problem !== undefined) return { fault: { code: 'bad-spec', message: problem, cause } }
  if (job.harness.unavailable) return { fault: job.harness.unavailable }
  const { whyNoConfinement } = context.run
  if (!job.settings.confine || whyNoConfinement === undefined) return undefined
  const fix = 'Install bubblewrap, or pass `--trust` to run this code unconfined.'
  return { fault: { code: 'machine-fault', message: `the drive cannot be confined: ${whyNoConfinement}`, fix } }
}

async function whyNoControl(attempt: Attempt): Promise<Refusal | undefined> {
  const { problem, output } = await attempt.control()
  if (problem === undefined) return undefined
  const message = `dsh ${attempt.job.harness.version} fails in the ${attempt.dsh.profile} profile with no plugin installed: ${problem}`
  return { fault: { code: 'harness-broken', message }, output }
}

/** The old version only sets the scene, so nothing that it does wrong is the target's fault. */
async function installOldVersion(spec: Spec, attempt: Attempt, log: InstallLog): Promise<InstalledPackage | Refusal> {
  const old = await installOne(spec, attempt, log)
  log.faults = []
  if ('fault' in old) {
    const { fault } = old
    return {
      ...old,
      fault: {
        code: isError(fault) ? 'bad-spec' : fault.code,
        message: `upgradeFrom cannot be installed: ${fault.message}`,
      },
    }
  }
  const { dump } = await attempt.dsh.dump([], attempt.job.settings.configTimeoutMs)
  const boot = dump && (await attempt.boot({ rows: dump.rows, task: CONTROL_TASK }))
  const worked = boot?.evidence.turn?.outcome === 'completed'
  log.notes.push(
    `upgraded from ${old.manifest.version}, which ${worked ? 'completed a turn' : 'did not complete a turn'}`,
  )
  return old
}

async function installEntries(
  spec: Spec,
  integration: Integration,
  attempt: Attempt,
  log: InstallLog,
): Promise<InstalledPackage | Refusal> {
  const { dsh, job } = attempt
  // Only `dsh plugin` creates a profile of another name.
  if (!STOCK_PROFILES.includes(dsh.profile)) await dsh.plugin(['install'], { timeoutMs: job.settings.installTimeoutMs })
  const { faults = [], process, blocks } = await installIntegration(integration, attempt)
  log.output += process?.output ?? ''
  log.exitCode = process?.exitCode ?? null
  if (blocks && faults[0]) return { fault: faults[0] }
  log.faults.push(...faults)
  attempt.contents.set(spec, await integrationContent(integration))
  return { spec, name: spec.text, manifest: manifestSchema.parse({}) }
}

async function installOne(
  spec: Spec,
  attempt: Attempt,
  log: InstallLog,
  replaces?: string,
): Promise<InstalledPackage | Refusal> {
  const { dsh, sandbox, context, job } = attempt
  const { allowBuilds, installTimeoutMs } = job.settings
  const source = await prepareSource(spec, sandbox, context)
  if ('fault' in source) return source
  attempt.contents.set(spec, source.content ?? pinnedContent(spec))

  const before = (await dsh.installed()).dependencies
  const add = (): ReturnType<typeof addPackage> =>
    addPackage(dsh, source.argument, allowBuilds, { env: gitVariables(job.settings), timeoutMs: installTimeoutMs })
  // Two installs at once would both download what the store still lacks.
  const addition = await (sharesStore(job) ? withLock(join(context.run.root, 'store'), context.signal, add) : add())
  log.output += addition.result.output
  log.exitCode = addition.result.exitCode
  log.attempts = Math.max(log.attempts, addition.attempts)
  for (const key of addition.builds) log.builds.add(key)
  for (const { name, requirements } of addition.refusals) {
    log.faults.push({
      code: 'harness-incompatible',
      message: `dsh ${job.harness.version} refuses ${name}, which requires ${requirements}`,
    })
  }
  if (addition.result.exitCode !== 0) return { fault: installFault(spec, addition, allowBuilds) }

  const after = Object.entries((await dsh.installed()).dependencies)
  const name = after.find(([key, value]) => before[key] !== value)?.[0] ?? replaces
  if (name === undefined || attempt.packages.some((it) => it.name === name)) {
    return { fault: { code: 'bad-spec', message: `${spec.text} is a package that this drive has installed already` } }
  }
  const manifest = (await readManifest(dsh.packageFolder(name))) ?? manifestSchema.parse({})
  const { commit, integrity } = await lockedResolution(dsh, name)
  attempt.contents.set(spec, source.content ?? remoteContent(spec, { version: manifest.version, commit }))
  return { spec, name, manifest, commit, integrity, skippedScripts: source.skippedScripts }
}
