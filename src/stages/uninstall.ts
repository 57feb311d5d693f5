import { rowLabel } from '../harness/dump.ts'
import { affectsBoot, homeFiles, homePathLabel } from '../harness/home-files.ts'
import { causeOfDeath, loadFailures, pendingRows, printedError } from '../harness/load-failures.ts'
import { pnpmCause } from '../harness/pnpm-output.ts'
import type { Fault } from '../record/findings.ts'
import { listed } from '../support/wording.ts'
import { describeEnding } from '../sandbox/process.ts'
import type { Attempt } from './attempt.ts'
import { uninstallIntegration } from './integration.ts'
import { writeNpmrc } from './sources.ts'
import type { Outcome, Stage } from './stage.ts'

export const uninstall: Stage = {
  name: 'uninstall',
  needs: 'install',
  limitMs: ({ settings }) => 2 * settings.uninstallTimeoutMs + settings.configTimeoutMs + settings.smokeTimeoutMs,

  async run(attempt) {
    const names = attempt.packages.flatMap(({ name, spec }) => (spec.integration ? [] : [name]))
    const { integration } = attempt.job.spec
    const removals = [
      ...(integration && attempt.hasTarget ? [await uninstallIntegration(integration, attempt)] : []),
      ...(names.length > 0 ? [await removePackages(names, attempt)] : []),
    ]
    const failed = removals.find(({ faults = [] }) => faults.some(({ code }) => code === 'uninstall-failed'))
    const faults = removals.flatMap((removal) => removal.faults ?? [])
    if (failed) return { ...failed, faults, status: 'fail' }
    const summary = `removed ${listed(attempt.packages.map(({ name }) => name))}`
    return { ...removals[0], summary, faults: [...faults, ...(await aftermath(attempt))] }
  },
}

async function removePackages(names: string[], { dsh, job, sandbox, context }: Attempt): Promise<Outcome> {
  const remaining = async (): Promise<string[]> => {
    const { dependencies, bundles } = await dsh.installed()
    return names.filter((name) => name in dependencies || bundles.includes(name))
  }
  const remove = (): ReturnType<typeof dsh.plugin> =>
    dsh.plugin(['remove', ...names], { timeoutMs: job.settings.uninstallTimeoutMs })
  await writeNpmrc(sandbox, context, false)
  let result = await remove()
  // pnpm sometimes hangs after its work is done, so the profile decides and not the exit code.
  const attempts = result.timedOut && (await remaining()).length > 0 ? 2 : 1
  if (attempts === 2) result = await remove()
  const left = await remaining()
  if (left.length === 0 && (result.exitCode === 0 || result.timedOut)) return { process: result, attempts }
  const why = result.exitCode === 0 ? `the profile still lists ${listed(left)}` : pnpmCause(result)
  return { faults: [{ code: 'uninstall-failed', message: `dsh plugin remove: ${why}` }], process: result, attempts }
}

/** What the plugin left behind, and whether dsh can live with it. */
async function aftermath(attempt: Attempt): Promise<Fault[]> {
  const control = await attempt.control()
  const files = Object.entries(await homeFiles(attempt.sandbox))
  const changed = files.filter(([path, digest]) => control.homeFiles[path] !== digest).map(([path]) => path)
  // The patch file that an installer is tried on is of our making.
  const isInstaller = attempt.job.spec.integration?.type === 'installer'
  const left = changed.filter((path) => !isInstaller || path !== 'dsh-home/cordis.patch.yml')
  const bootFiles = changed.filter(affectsBoot)
  const newEvents = attempt.smoke?.ending.journal.flatMap((entry) =>
    entry.type === 'event-type' && !control.eventTypes.includes(entry.name) ? [entry.name] : [],
  )
  const sessionId = newEvents?.length ? attempt.smoke?.evidence.turn?.sessionId : undefined
  const { bootProblem, sessionProblem } =
    bootFiles.length > 0 || sessionId !== undefined ? await bootAgain(attempt, sessionId) : {}

  const faults: Fault[] = []
  if (bootProblem !== undefined) {
    const culprits = listed((bootFiles.length > 0 ? bootFiles : changed).map(homePathLabel))
    faults.push({
      code: 'uninstall-breaks-boot',
      message: `the plugin left ${culprits} changed, and without it ${bootProblem}`,
      fix: isInstaller
        ? 'Have the uninstaller undo all that the installer did, and leave the patch file a valid YAML list, as `dsh-drive patch remove` does.'
        : undefined,
    })
  } else if (left.length > 0)
    faults.push({ code: 'files-left', message: `left behind: ${listed(left.map(homePathLabel))}` })
  if (sessionProblem !== undefined) {
    const message = `without the plugin, its session (with events of type ${listed(newEvents ?? [])}) does not load: ${sessionProblem}`
    faults.push({ code: 'session-unreadable', message, cause: 'it writes session events of its own type' })
  }
  return faults
}

async function bootAgain(
  attempt: Attempt,
  sessionId: string | undefined,
): Promise<{ bootProblem?: string; sessionProblem?: string }> {
  const control = await attempt.control()
  const { result, dump } = await attempt.dsh.dump([], attempt.job.settings.configTimeoutMs)
  if (!dump)
    return {
      bootProblem: `dsh cannot read its configuration: ${printedError(result.stderr) ?? describeEnding(result)}`,
    }

  let sessionProblem: string | undefined
  const task = control.blind === undefined ? undefined : attempt.job.settings.headlessTask
  const { evidence } = await attempt.boot({ rows: dump.rows, patchFiles: [], task }, async ({ live }) => {
    if (sessionId !== undefined) sessionProblem = (await live.ask('readSession', { id: sessionId }))?.error
  })
  const failures = loadFailures(evidence).filter(({ row }) => !control.failingRows.includes(row?.id ?? ''))
  const pending = pendingRows(evidence).filter(({ row }) => !control.inactiveRows.includes(row.id ?? ''))
  const [bootProblem] = [
    ...failures.map(({ row, message }) => `${row ? `row ${rowLabel(row)}` : 'a row'} cannot load: ${message}`),
    ...pending.map(({ row, missing }) => `row ${rowLabel(row)} waits for ${listed(missing)}`),
    ...(evidence.died ? [causeOfDeath(evidence.died, evidence.journal).message] : []),
    ...(evidence.timedOut ? ['dsh does not finish starting'] : []),
  ]
  return { bootProblem, sessionProblem }
}
