import { assembleRecord } from '../../src/record/assemble.ts'
import { toFinding } from '../../src/record/findings.ts'
import { matrixOf, rowOf } from '../../src/record/matrix.ts'
import { ReportStore } from '../../src/record/store.ts'

const CODES = { fail: 'apply-failed', partial: 'unload-leak', unknown: 'network' }

/**
 * The record and the row of a drive that never took place. `outcome` is a verdict, or the faults that lead to one.
 * `stages`, `target` and `run` go into the record, and further options into the row.
 */
export function madeUpDrive(
  id,
  outcome = 'pass',
  { harness = '1.0.0', spec = `./${id}`, stages, target, run, ...placement } = {},
) {
  const ofVerdict = outcome === 'pass' ? [] : [{ code: CODES[outcome], message: `${id} is ${outcome}` }]
  const record = assembleRecord({
    target: { id, kind: 'path', spec, ...target },
    run: { harnessVersion: harness, profile: 'headless', ...run },
    stages,
    findings: (Array.isArray(outcome) ? outcome : ofVerdict).map((fault) => toFinding(fault, fault.stage ?? 'smoke')),
    reproduce: `dsh-drive ${spec}`,
  })
  return { record, row: rowOf(record, { index: 0, profile: 'auto', expect: ['pass'], ...placement }) }
}

/** The `target` of a made-up drive that installed this from npm. */
export const fromNpm = (packageName, packageVersion) => ({
  kind: 'npm',
  resolved: { packageName, packageVersion, hasBundleManifest: true },
})

export const madeUpRow = (...args) => madeUpDrive(...args).row

export const madeUpMatrix = (rows, fields = {}) => ({ ...matrixOf(rows, { durationMs: 1500 }), ...fields })

/** Stores the drives' records and their matrix in the output folder `out`. */
export async function storeDrives(out, drives, fields = {}) {
  const store = new ReportStore(out)
  for (const { record } of drives) await store.saveRecord(record)
  const matrix = madeUpMatrix(
    drives.map(({ row }) => row),
    fields,
  )
  await store.saveMatrix(matrix)
  return matrix
}
