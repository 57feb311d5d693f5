import { basename } from 'node:path'
import { z } from 'zod'
import type { Control } from '../harness/control.ts'
import { STOCK_PROFILES } from '../harness/dsh.ts'
import { rowLabel, type Dump, type Row } from '../harness/dump.ts'
import { printedError } from '../harness/load-failures.ts'
import { messageOf } from '../support/errors.ts'
import { readText } from '../support/files.ts'
import type { Fault } from '../record/findings.ts'
import { counted, listed } from '../support/wording.ts'
import { describeEnding, type ProcessResult } from '../sandbox/process.ts'
import { MAX_YAML_BYTES } from '../targets/yaml-file.ts'
import type { Attempt, InstalledPackage } from './attempt.ts'
import { isNeighbour } from './checks/installer-faults.ts'
import { monorepoFault, NO_BUNDLE } from './checks/monorepo.ts'
import { found, type Stage } from './stage.ts'

export const OVERLAY_NAME = 'drive-overlay.yml'

export const config: Stage = {
  name: 'config',
  needs: 'install',
  limitMs: ({ settings }) => settings.configTimeoutMs,

  async run(attempt) {
    const patchFiles = await writeOverlay(attempt).catch(messageOf)
    if (typeof patchFiles === 'string') return found({ code: 'bad-spec', message: `overlay: ${patchFiles}` })
    const { result, dump } = await attempt.dsh.dump(patchFiles, attempt.job.settings.configTimeoutMs)
    // stdout is the whole tree, with whatever the settings put into it.
    const process = { exitCode: result.exitCode, output: result.stderr }
    if (!dump) return { faults: [dumpFault(result)], process }

    const control = await attempt.control()
    const layers = attempt.packages.map((installed) => layersOf(installed, dump, control, attempt))
    const ownLayers = layers.flat()
    const ownRows = dump.rows.filter((row) => ownLayers.includes(row.layer) && !isNeighbour(row))
    const patchedRows = dump.rows.filter(({ patchedBy }) => patchedBy.some((layer) => ownLayers.includes(layer)))
    attempt.tree = { rows: dump.rows, patchFiles, ownRows, patchedRows }

    const faults = [...takenIds(dump.rows, control.rows), ...(await applyConfig(layers[0] ?? [], attempt))]
    for (const [index, installed] of attempt.packages.entries())
      faults.push(...(await patchFaults(installed, layers[index] ?? [], dump, attempt)))
    const effects = [
      `inserts ${counted(ownRows.length, 'row')}`,
      ...(patchedRows.length > 0 ? [`changes ${listed(patchedRows.map(({ id }) => String(id)))}`] : []),
    ]
    return {
      summary: `the patch ${effects.join(' and ')}`,
      faults,
      status: faults.length > 0 ? 'fail' : undefined,
      process,
      fields: {
        patchEffective: patchedRows.length > 0 || ownRows.some(({ disabled }) => disabled !== true),
        layers: [...new Set(dump.rows.flatMap(({ layer, patchedBy }) => [layer, ...patchedBy]))],
      },
    }
  },
}

/** A package's layer bears its name. The entries of a target that is no package are in files that the control lacks. */
function layersOf({ name, spec }: InstalledPackage, dump: Dump, control: Control, { packages }: Attempt): string[] {
  if (!spec.integration) return [name]
  const layersIn = (rows: Row[]): string[] => rows.flatMap(({ layer, patchedBy }) => [layer, ...patchedBy])
  const others = new Set([...layersIn(control.rows), ...packages.map((it) => it.name)])
  const all = new Set([...layersIn(dump.rows), ...dump.skippedPatches.map(({ layer }) => layer)])
  return [...all.difference(others)].filter((layer) => !layer.endsWith(OVERLAY_NAME))
}

async function writeOverlay({ job, sandbox }: Attempt): Promise<string[]> {
  const { overlay } = job.settings
  if (overlay === undefined) return []
  const file = sandbox.path('drive', OVERLAY_NAME)
  await sandbox.write(
    file,
    typeof overlay === 'string' ? await readText(overlay, MAX_YAML_BYTES) : JSON.stringify(overlay),
  )
  return [file]
}

function dumpFault(result: ProcessResult): Fault {
  const message = printedError(result.stderr) ?? `dsh --dump-config ${describeEnding(result)} and gave no tree`
  // The dump runs no plugin code, so it can only be slow.
  if (result.timedOut) return { code: 'machine-fault', message, fix: 'Raise `configTimeoutMs`, or lower `jobs`.' }
  return { code: message.includes(OVERLAY_NAME) ? 'bad-spec' : 'patch-invalid', message }
}

/** Some harnesses refuse to boot with an id twice; others let the later row win in silence. */
function takenIds(rows: Row[], controlRows: Row[]): Fault[] {
  const inControl = Map.groupBy(controlRows, ({ id }) => id)
  return [...Map.groupBy(rows, ({ id }) => id)].flatMap(([id, holders]): Fault[] => {
    if (id === undefined || holders.length <= Math.max(1, inControl.get(id)?.length ?? 0)) return []
    const layers = holders.map(({ layer }) => (basename(layer) === OVERLAY_NAME ? 'the overlay' : layer))
    const message = `row id "${id}" is inserted by both ${layers.join(' and ')}`
    return [
      { code: layers.includes('the overlay') ? 'bad-spec' : 'name-clash', message, cause: `row id "${id}" is taken` },
    ]
  })
}

/** dsh replaces a row's whole `config`, so the merge is ours. */
async function applyConfig(layers: string[], { job, tree, dsh, hasTarget }: Attempt): Promise<Fault[]> {
  if (job.settings.config === undefined || !hasTarget) return []
  const rows = tree.ownRows.filter(({ layer, id }) => layers.includes(layer) && id !== undefined)
  const row = rows.find(({ name, layer }) => name === layer) ?? rows[0]
  if (!row)
    return [
      {
        code: 'bad-spec',
        message: '`config` is set, but the plugin inserts no row with an id',
        fix: 'Use `overlay` to configure other rows.',
      },
    ]
  const own = z.record(z.string(), z.unknown()).catch({}).parse(row.config)
  tree.patchFiles.push(await dsh.writePatch('config', [{ id: row.id, config: { ...own, ...job.settings.config } }]))
  return []
}

async function patchFaults(
  installed: InstalledPackage,
  layers: string[],
  dump: Dump,
  attempt: Attempt,
): Promise<Fault[]> {
  const { name, spec } = installed
  if (spec.integration?.type === 'nothing') return []
  if (!spec.integration && !(await attempt.dsh.installed()).bundles.includes(name))
    return [await noBundle(installed, attempt)]
  const ownRows = attempt.tree.ownRows.filter(({ layer }) => layers.includes(layer))
  const hasEffect =
    ownRows.some(({ disabled }) => disabled !== true) ||
    dump.rows.some(({ patchedBy }) => patchedBy.some((layer) => layers.includes(layer)))

  const faults: Fault[] = []
  for (const { id, reason } of dump.skippedPatches.filter(({ layer }) => layers.includes(layer))) {
    if (id !== undefined) attempt.wanted.rows.add(id)
    // One patch file serves every profile, so it may aim at a row that only another profile has.
    if (hasEffect && id !== undefined && (await isInOtherProfile(id, attempt))) continue
    faults.push({
      code: 'patch-ineffective',
      message: `dsh skips an entry of the patch of ${name}: ${reason}`,
      cause: reason,
    })
  }
  if (hasEffect || faults.length > 0) return faults
  const why =
    ownRows.length > 0
      ? `every row that it inserts is disabled: ${listed(ownRows.map(rowLabel))}`
      : 'it inserts and changes no row'
  return [
    {
      code: 'patch-ineffective',
      message: `the patch of ${name} has no effect: ${why}`,
      cause: 'the patch has no effect',
    },
  ]
}

async function isInOtherProfile(id: string, attempt: Attempt): Promise<boolean> {
  if ((await attempt.control()).rows.some((row) => row.id === id)) return false
  for (const profile of STOCK_PROFILES)
    if ((await attempt.control(profile)).rows.some((row) => row.id === id)) return true
  return false
}

async function noBundle({ name, manifest, spec }: InstalledPackage, attempt: Attempt): Promise<Fault> {
  if (manifest.dsh.bundle) {
    const fix = 'Give `dsh.bundle` a `patch`, and the package a name that none of the dependencies of dsh has.'
    return { code: 'no-bundle', message: `dsh does not take the dsh.bundle of ${name} for a bundle`, fix }
  }
  const message = `${name} declares no dsh.bundle, so dsh never loads it`
  return (await monorepoFault(spec, attempt, attempt.dsh.packageFolder(name))) ?? { ...NO_BUNDLE, message }
}
