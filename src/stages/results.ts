import { assembleRecord, STAGE_DEFAULTS } from '../record/assemble.ts'
import { toFinding, type Finding, type StageName } from '../record/findings.ts'
import { recordSchema, type DriveRecord, type Stages } from '../record/record.ts'
import { TEMP_ROOT_LABEL } from '../redact/redact.ts'
import { worstFirst } from '../record/verdict.ts'
import { ownPnpm } from '../sandbox/toolchain.ts'
import { hasFailed, sharesStore, type Attempt } from './attempt.ts'
import { inputsOf, mayChangeByItself } from './resume.ts'

// The only way from an attempt's raw text to anything that is shown or stored.

const MAX_CAUSE_LENGTH = 200
const PROFILE_MODULES = new RegExp(
  `${TEMP_ROOT_LABEL}[\\\\/]dsh-home[\\\\/]profiles[\\\\/][^\\\\/]+[\\\\/]node_modules[\\\\/]`,
  'g',
)

const FROM_PROFILE = new RegExp(` imported from ${TEMP_ROOT_LABEL}\\S*`, 'g')

function lineOf({ context: { redactor } }: Attempt, text: string, maxLength?: number): string {
  return redactor.line(redactor.text(text).replaceAll(PROFILE_MODULES, '').replaceAll(FROM_PROFILE, ''), maxLength)
}

export function findingsOf(attempt: Attempt): Finding[] {
  const findings = attempt.faults.map(({ stage, ...fault }) => {
    const finding = toFinding(fault, stage, attempt.job.settings.rules)
    const { message, fix, cause } = finding
    return {
      ...finding,
      message: lineOf(attempt, message),
      fix: lineOf(attempt, fix),
      cause: cause && lineOf(attempt, cause, MAX_CAUSE_LENGTH),
    }
  })
  return [
    ...new Map(findings.map((finding) => [`${finding.code} ${finding.part} ${finding.message}`, finding])).values(),
  ]
}

export interface StageView {
  status: string
  summary: string
  outputTail?: string
  /** In a stage with a test for each of its parts: how each went. */
  results?: { name: string; status: string; summary?: unknown }[]
}

export function stageResultOf(attempt: Attempt, name: StageName): StageView & Record<string, unknown> {
  const {
    context: { redactor },
    job,
  } = attempt
  const outcome = attempt.outcomes.get(name) ?? {}
  const failed = hasFailed(outcome)
  const keepsStatus = name === 'capability' && (outcome.status === 'not-registered' || !failed)
  const status = failed && !keepsStatus ? (name === 'capability' ? 'failed' : 'fail') : (outcome.status ?? 'pass')
  const [worst] = worstFirst(findingsOf(attempt).filter(({ stage }) => stage === name))
  const defaults: Partial<Record<StageName, object>> = STAGE_DEFAULTS
  return {
    ...defaults[name],
    ...redactor.deep(outcome.fields ?? {}),
    status,
    exitCode: outcome.process?.exitCode ?? null,
    durationMs: Math.round(outcome.durationMs ?? 0),
    attempts: outcome.attempts ?? 1,
    summary:
      worst && (failed || status === 'fail' || !outcome.summary)
        ? worst.message
        : lineOf(attempt, outcome.summary ?? 'passed'),
    outputTail: redactor.tail(outcome.process?.output ?? '', job.settings.outputTailBytes),
  }
}

export async function recordOf(
  attempt: Attempt,
  run: { runId: string; startedAt: string },
  cleanup: Stages['cleanup'],
): Promise<DriveRecord> {
  const { job, context, dsh, packages, contents } = attempt
  const { spec, settings } = job
  const target = packages.find((installed) => installed.spec === spec)
  const stages = Object.fromEntries(attempt.stages.map(({ name }) => [name, stageResultOf(attempt, name)]))
  const specs = [spec, ...settings.with, ...(settings.upgradeFrom ? [settings.upgradeFrom] : [])]
  const described = context.redactor.deep({
    target: {
      id: job.id,
      kind: spec.kind,
      spec: spec.text,
      resolved: spec.integration
        ? undefined
        : target && {
            packageName: target.name,
            packageVersion: target.manifest.version,
            hasBundleManifest: Boolean(target.manifest.dsh.bundle),
            commit: target.commit,
            integrity: target.integrity,
          },
    },
    added: attempt.added,
    costs: Object.keys(attempt.costs).length > 0 ? attempt.costs : undefined,
    reproduce: job.reproduce,
  })
  return recordSchema.parse(
    assembleRecord({
      ...described,
      run: {
        ...run,
        harnessVersion: job.harness.version,
        profile: dsh.profile,
        model: settings.model,
        pnpm: ownPnpm().version,
        inputs: mayChangeByItself(findingsOf(attempt), job)
          ? undefined
          : await inputsOf(
              context,
              specs.map((it) => contents.get(it)),
            ),
      },
      isolation: {
        tempDshHome: true,
        tempWorkspace: true,
        tempStore: !sharesStore(job),
        store: sharesStore(job) ? 'shared' : 'private',
        confined: settings.confine && context.run.whyNoConfinement === undefined,
      },
      stages: { ...stages, cleanup },
      findings: findingsOf(attempt),
      proof: (stages.smoke ?? stages.cases)?.summary,
    }),
  )
}
