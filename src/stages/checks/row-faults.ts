import type { BootEvidence } from '../../harness/boot.ts'
import type { Control } from '../../harness/control.ts'
import { isSameRow, rowLabel } from '../../harness/dump.ts'
import { loadFailures, pendingRows, type LoadFailure } from '../../harness/load-failures.ts'
import type { RowName } from '../../harness/probe/protocol.ts'
import type { Fault } from '../../record/findings.ts'
import { listed } from '../../support/wording.ts'
import type { Attempt } from '../attempt.ts'
import { OVERLAY_NAME } from '../config.ts'
import { lostServer } from './server-faults.ts'

const CLASH =
  /((?:[a-z]+ ){1,2}"[^"]+") (?:is already|has been) registered|duplicate ((?:[a-z]+ ){1,3}(?:"[^"]+"|id: \S+))/

/** The rows that do not load although they, or their like, do in the control. */
export function rowFaults(evidence: BootEvidence, control: Control, attempt: Attempt): Fault[] {
  const failures = loadFailures(evidence).filter(({ row }) => !control.failingRows.includes(row?.id ?? ''))
  // What waits for a row that failed is only a consequence.
  if (failures.length > 0)
    return failures.map(
      (failure) => (failure.row && lostServer(failure.row, evidence)) ?? failureFault(failure, attempt),
    )

  const gated = [...evidence.stderr.matchAll(/^dsh: (disabling profile plugin row|skipping profile bundle) (.+)$/gm)]
  if (gated.length > 0) return gated.map(([line]) => ({ code: 'harness-incompatible', message: line }))
  if (evidence.snapshot?.rows.some(({ state }) => state === 'loading')) return []

  const pending = pendingRows(evidence).filter(({ row }) => !control.inactiveRows.includes(row.id ?? ''))
  const own = pending.filter(({ row }) => isOwn(row, attempt))
  for (const { missing } of own) for (const service of missing) attempt.wanted.services.add(service)
  const waiting = own.length > 0 ? own : pending
  if (waiting.length === 0) return []
  const services = listed([...new Set(waiting.flatMap(({ missing }) => missing))].sort())
  const rows = listed(
    waiting.map(({ row }) => rowLabel(row)),
    3,
  )
  const message = `${rows} ${waiting.length === 1 ? 'waits' : 'wait'} for a service that nothing provides in the ${attempt.dsh.profile} profile: ${services}`
  const fix =
    own.length > 0
      ? undefined
      : 'The patch takes away a service that built-in rows need. Provide it, or disable those rows too.'
  return [{ code: 'service-missing', message, cause: `waits for ${services}`, fix }]
}

function isOwn(row: RowName, { tree }: Attempt): boolean {
  return tree.ownRows.some((own) => own.name === row.name)
}

export function failureFault(failure: LoadFailure, attempt: Attempt): Fault {
  const { row, phase, message: detail, stack } = failure
  const declared = row && attempt.tree.rows.find((it) => isSameRow(it, row))
  const packages = attempt.packages.map(({ name }) => name).join(' or ')
  const isBuiltIn = declared !== undefined && !isOwn(declared, attempt) && !declared.layer.endsWith(OVERLAY_NAME)
  const subject = row ? `${isBuiltIn ? 'built-in row' : 'row'} ${rowLabel(row)}` : packages
  const message = `${subject}: ${detail}${placeIn(stack, detail)}`
  if (declared?.layer.endsWith(OVERLAY_NAME)) return { code: 'bad-spec', message: `the overlay's ${message}` }

  const [, taken = '', duplicate = ''] = CLASH.exec(detail) ?? []
  if (taken || duplicate) {
    // dsh blames whichever registered second, which is a matter of timing.
    const parties = isBuiltIn ? `${packages} and ${subject} both register` : `${subject} registers the taken`
    const holder = /registered at <(.+?)>/.exec(detail)?.[1]
    const name = taken || duplicate
    return {
      code: 'name-clash',
      message: `${parties} ${name}${holder ? `, held by ${holder}` : ''}`,
      cause: `${name} is taken`,
    }
  }
  if (/client-modules: |client bundles? not found/.test(detail))
    return { code: 'client-broken', message: `${packages}: ${detail}` }
  if (/Cannot find (?:package|module) /.test(detail)) return moduleNotFound(message, detail, attempt)

  const [, module, name] = /The requested module '(.+?)' does not provide an export named '(.+?)'/.exec(detail) ?? []
  if (name !== undefined) {
    const fix = `Stop importing \`${name}\` from \`${module}\`: the version that comes with this dsh does not export it.`
    return {
      code: 'import-failed',
      message,
      cause: `imports ${name}, which ${module} does not export`,
      fix: module?.startsWith('@deepseek-ai/') ? fix : undefined,
    }
  }
  const fix =
    KNOWN_FIXES.find(([pattern]) => pattern.test(detail))?.[1] ??
    (isBuiltIn ? `This row loads without ${packages}. Check what the plugin changes for it.` : undefined)
  return { code: phase === 'import' ? 'import-failed' : 'apply-failed', message, cause: detail, fix }
}

const KNOWN_FIXES: [RegExp, string][] = [
  [/without inject/, 'List the service in the exported `inject`. A default export hides the named ones, so have none.'],
  [/^invalid plugin/, 'Export an `apply` function from the module that the row names.'],
  [
    /^invalid config/,
    "Make the row's `config` fit the plugin's `Config`. If its users must supply a value, give one with `config:`.",
  ],
  [
    /unsupported JSON schema|must declare output/,
    'Define the tool with an `output`, and with only the schema keywords that `defineTool` supports.',
  ],
]

function moduleNotFound(message: string, detail: string, { packages }: Attempt): Fault {
  const unbuilt = packages.find(({ skippedScripts = [] }) => skippedScripts.length > 0)
  if (unbuilt)
    return {
      code: 'build-blocked',
      message: `${message}; its ${unbuilt.skippedScripts?.join(' and ')} script did not run`,
    }
  const missing = /Cannot find \w+ '(.+?)'/.exec(detail)?.[1] ?? ''
  if (/[\\/]node_modules[\\/]|^\./.test(missing)) {
    const fix =
      'Ship the built files: list them in `files`, and build them in `prepack` (or `prepare`, for installs from git).'
    return { code: 'module-not-found', message, cause: 'a file of the package is missing', fix }
  }
  if (missing.startsWith('@deepseek-ai/') && /imported from \S*[\\/]node_modules[\\/]/.test(detail)) {
    return {
      code: 'module-not-found',
      message,
      cause: `cannot find ${missing}`,
      fix: `Stop importing \`${missing}\`: this dsh does not have it.`,
    }
  }
  const isRowName = !/imported from \S*[\\/]node_modules[\\/]/.test(detail) && !detail.includes('Require stack')
  const fix = isRowName
    ? "Set the row's `name` to the package's name."
    : `Declare \`${missing}\` in \`dependencies\`, or stop importing it.`
  return { code: 'module-not-found', message, cause: `cannot find ${missing}`, fix }
}

/** Where in an installed package an error was thrown. */
export function placeIn(stack: string | undefined, message = ''): string {
  const place = /[\\/]profiles[\\/][^\\/]+[\\/]node_modules[\\/]([^\s)]+?:\d+)(?::\d+)?\)?$/m.exec(stack ?? '')?.[1]
  return place === undefined || message.includes(place) ? '' : ` (at ${place})`
}
