import { join } from 'node:path'
import type { Manifest } from '../harness/add-package.ts'
import { bootBlind, bootDsh, type Boot, type BootEnding, type BootEvidence, type BootOptions } from '../harness/boot.ts'
import { controlOf, type Control, type ControlContext } from '../harness/control.ts'
import { Dsh, sandboxFor } from '../harness/dsh.ts'
import type { Row } from '../harness/dump.ts'
import { messageOf } from '../support/errors.ts'
import { severityOf, type Fault, type StageName } from '../record/findings.ts'
import type { CostName, DriveRecord } from '../record/record.ts'
import type { Redactor } from '../redact/redact.ts'
import { pnpmVariablesOf } from '../sandbox/registry-settings.ts'
import { Sandbox } from '../sandbox/sandbox.ts'
import type { Removal } from '../sandbox/temp-root.ts'
import type { Spec } from '../targets/spec.ts'
import { takeTurn } from './boot-turns.ts'
import type { Job, RunContext } from './job.ts'
import { variablesOf } from './secrets.ts'
import { found, skipped, type Outcome, type Stage } from './stage.ts'

export interface DriveContext {
  job: Job
  run: RunContext
  signal: AbortSignal
  redactor: Redactor
  /** How the removal of each of the drive's sandboxes went. */
  removals: Removal[]
}

/** How one attempt differs from the plain drive. Reviews use these to test an explanation. */
export interface Variation {
  /** For `auto`. */
  profile?: string
  /** Values for variables that the plugin asked for. */
  placeholders?: Record<string, string>
  /** The packages to install, of the target and its companions. */
  specs?: Spec[]
  /** Harness packages to delete from the profile after the install. */
  withoutCopies?: string[]
  /** No other drive's dsh runs at the same time. */
  alone?: boolean
  freshControl?: boolean
}

/** A target that is no package has one too, with an empty manifest. */
export interface InstalledPackage {
  spec: Spec
  name: string
  manifest: Manifest
  commit?: string
  integrity?: string
  /** Build scripts of a folder that `allowBuilds: false` kept from running. */
  skippedScripts?: string[]
}

/** The tree that the drive boots, and the installed packages' part in it. */
export interface Tree {
  rows: Row[]
  patchFiles: string[]
  ownRows: Row[]
  patchedRows: Row[]
}

export interface BootResult {
  evidence: BootEvidence
  ending: BootEnding
}

export type StageFault = Fault & { stage: StageName }

/** One pass through the stages in one sandbox. Each stage leaves here what the later ones need. */
export class Attempt {
  readonly context: DriveContext
  readonly job: Job
  readonly variation: Variation
  readonly stages: readonly Stage[]
  readonly sandbox: Sandbox
  readonly outcomes = new Map<StageName, Outcome>()
  dsh: Dsh
  packages: InstalledPackage[] = []
  /** Names each spec's exact content, also where its install then failed. */
  readonly contents = new Map<Spec, string | undefined>()
  /** Harness packages that came with them as dependencies. */
  copies: string[] = []
  tree: Tree = { rows: [], patchFiles: [], ownRows: [], patchedRows: [] }
  smoke: BootResult | undefined
  added: DriveRecord['added']
  reloadMs = 0
  readonly costs: Partial<Record<CostName, number>> = {}
  /** Services and rows that the plugin wanted and this profile lacks. */
  readonly wanted = { services: new Set<string>(), rows: new Set<string>() }
  readonly #controls = new Map<string, Promise<Control>>()

  private constructor(context: DriveContext, stages: readonly Stage[], variation: Variation, sandbox: Sandbox) {
    const { job } = context
    this.context = context
    this.job = job
    this.stages = stages
    this.variation = variation
    this.sandbox = sandbox
    this.dsh = new Dsh(job.harness, sandbox, variation.profile ?? (job.profile === 'auto' ? 'headless' : job.profile))
  }

  static async create(context: DriveContext, stages: readonly Stage[], variation: Variation): Promise<Attempt> {
    const { job, run, signal } = context
    // Only the real model's boot gets the real key; install scripts and the scripted boots have no use for it.
    const { DEEPSEEK_API_KEY: _, ...variables } = variablesOf(job.settings)
    const sharedStore = sharesStore(job) && {
      pnpm_config_store_dir: join(run.root, 'store'),
      pnpm_config_cache_dir: join(run.root, 'store-cache'),
      // With hard links a plugin that edits its own files would edit every drive's.
      pnpm_config_package_import_method: 'clone-or-copy',
      pnpm_config_side_effects_cache: 'false',
    }
    const env = { ...pnpmVariablesOf(run.registry), ...sharedStore, ...variables, ...variation.placeholders }
    const readable = job.spec.integration ? [job.spec.location] : []
    const options = { run: run.root, signal, env, readable, confine: job.settings.confine }
    const sandbox = await Sandbox.create(job.harness.unavailable ? options : sandboxFor(job.harness, options))
    return new Attempt(context, stages, variation, sandbox)
  }

  /** The target first, unless a variation leaves it out. */
  get specs(): Spec[] {
    return this.variation.specs ?? [this.job.spec, ...this.job.settings.with]
  }

  get hasTarget(): boolean {
    return this.specs.includes(this.job.spec)
  }

  get faults(): StageFault[] {
    return this.stages.flatMap(({ name }) =>
      (this.outcomes.get(name)?.faults ?? []).map((fault) => ({ ...fault, stage: name })),
    )
  }

  /** Replaces each fault with those that `revise` returns for it. */
  reviseFaults(revise: (fault: StageFault) => Fault[]): void {
    for (const [stage, outcome] of this.outcomes) {
      const hadFailed = hasFailed(outcome) || outcome.status === 'fail'
      outcome.faults = outcome.faults?.flatMap((fault) => revise({ ...fault, stage }))
      // A failure that was withdrawn is not a pass.
      if (hadFailed && outcome.faults?.length === 0) Object.assign(outcome, skipped('not judged'))
    }
  }

  addFault(stage: StageName, fault: Fault): void {
    const outcome = this.outcomes.get(stage) ?? {}
    this.outcomes.set(stage, { ...outcome, faults: [...(outcome.faults ?? []), fault] })
  }

  controlContext(profile = this.dsh.profile): ControlContext {
    const { job, run, signal } = this.context
    const { harness, settings } = job
    return {
      harness,
      profile,
      run: run.root,
      signal,
      env: variablesOf(settings),
      confine: settings.confine,
      fresh: this.variation.freshControl,
    }
  }

  async control(profile = this.dsh.profile): Promise<Control> {
    const control = this.#controls.get(profile) ?? controlOf(this.controlContext(profile))
    this.#controls.set(profile, control)
    return control
  }

  /** Boots the drive's tree, or the one that `options` gives. */
  async boot(options: Partial<BootOptions>, whileUp?: (boot: Boot) => Promise<void>): Promise<BootResult> {
    const { rows, patchFiles } = this.tree
    const { smokeTimeoutMs: timeoutMs, mcpTimeoutMs: serverIdleMs } = this.job.settings
    const all = { rows, patchFiles, timeoutMs, serverIdleMs, ...options }
    const { blind } = await this.control()
    return takeTurn(this.context.run.root, this.variation.alone ?? false, this.context.signal, () =>
      blind === undefined ? bootDsh(this.dsh, all, whileUp) : bootBlind(this.dsh, all),
    )
  }

  /** Runs the stages that have not run yet, up to and including `last`. */
  async runThrough(last?: StageName): Promise<this> {
    for (const stage of this.stages) {
      if (!this.outcomes.has(stage.name)) await this.record(stage.name, () => this.#run(stage))
      if (stage.name === last) break
    }
    return this
  }

  /** Times a stage's work and keeps its outcome. */
  async record(name: StageName, work: () => Promise<Outcome>): Promise<Outcome> {
    const startedAt = performance.now()
    const { signal } = this.context
    let outcome: Outcome
    try {
      signal.throwIfAborted()
      outcome = await work()
      // A child that we killed looks like one that crashed.
      signal.throwIfAborted()
    } catch (error) {
      outcome = signal.aborted
        ? found({ code: 'interrupted', message: `the drive was stopped during ${name}` })
        : found({ code: 'machine-fault', message: `${name} could not be carried out: ${messageOf(error)}` })
    }
    this.outcomes.set(name, { durationMs: performance.now() - startedAt, ...outcome })
    return outcome
  }

  async #run(stage: Stage): Promise<Outcome> {
    const before = stage.needs && this.outcomes.get(stage.needs)
    if (before?.status === 'skipped')
      return skipped(before.blocks ? (before.summary ?? '') : `${stage.needs} was skipped`)
    if (before && (before.blocks ?? hasFailed(before)))
      return { ...skipped(`${stage.needs} did not pass`), blocks: true }
    return stage.run?.(this) ?? skipped('dsh was no longer up')
  }
}

export function hasFailed({ faults = [] }: Outcome): boolean {
  return faults.some((fault) => ['error', 'unknown'].includes(severityOf(fault)))
}

/** A store that strangers' code can write to is never shared. */
export const sharesStore = ({ settings }: Job): boolean => settings.store === 'shared' && !settings.confine
