import { isAbsolute } from 'node:path'
import pLimit from 'p-limit'
import { reusedRowOf, type PlannedDrive } from '../../reporters/drive-reporter.ts'
import { columnOf } from '../../reporters/grid.ts'
import { plainlyReusedId } from '../drive/resume.ts'
import { stagesOf } from '../drive/stage-table.ts'
import type { ReportStore } from '../record/store.ts'
import type { RegistrySettings } from '../sandbox/registry-settings.ts'
import type { Job } from '../stages/job.ts'
import { redactorFor } from '../stages/secrets.ts'
import { FILES_AT_ONCE } from '../support/files.ts'
import type { PlanRequest } from '../targets/plan.ts'
import { fileNamesOf, type Named } from './file-names.ts'
import type { History } from './history.ts'
import { namesakeHarnesses } from './jobs.ts'
import type { Group, ModuleFolder } from './module-folder.ts'
import { stubOf, type Stub } from './stub.ts'

/** A module costs vitest several times what a reused drive does. */
const REUSED_PER_MODULE = 100

/**
 * What becomes of a drive that a stored record stands in for, from the dearest to the cheapest. Where vitest shards or
 * reruns it needs a module of its own, and where vitest reports or filters it needs tests.
 */
export type Reused = 'own module' | 'shared module' | 'no tests'

export interface GeneratedDrive extends PlannedDrive {
  job: Job
  stub: Stub
  group: Group
  revision: number
}

interface Generation {
  request: PlanRequest
  history: History
  registry: RegistrySettings
  folder: ModuleFolder
  store: ReportStore
  reused: Reused
}

/** By key, each job with its tests and the module that they go into. */
export async function generatedDrives(
  jobs: Job[],
  { request, history, registry, folder, store, reused }: Generation,
): Promise<Map<string, GeneratedDrive>> {
  const variants = Map.groupBy(jobs, ({ id }) => id)
  const harnessNames = namesakeHarnesses(jobs, request)
  const drives = new Map<string, GeneratedDrive>()
  const gathered: [GeneratedDrive, runId: string][] = []
  for (const [index, planned] of jobs.entries()) {
    const redactor = await redactorFor(planned)
    const { spec, harness, profile, settings } = planned
    const target = redactor.deep({ id: planned.id, kind: spec.kind, spec: spec.text })
    const column = { harness: harness.version, harnessName: harnessNames.get(harness.identity), profile }
    const job = { ...planned, ...history({ id: target.id, target: target.spec, ...column }) }
    const where = variants.get(job.id)?.length === 1 ? '' : ` (${columnOf(column)})`
    const stub = await stubOf(job, redactor.line(job.id + where), redactor)
    const group = stagesOf(job).some(({ exclusive }) => exclusive) ? 'alone' : 'parallel'
    const drive: GeneratedDrive = {
      moduleId: '',
      group,
      job,
      stub,
      index,
      target,
      profile,
      title: stub.title,
      expect: settings.expect,
      baseline: job.baseline,
      harnessVersion: harness.version,
      harnessName: column.harnessName,
      reproduce: redactor.text(job.reproduce),
      source: job.source,
      folder: spec.kind === 'path' && !spec.integration ? spec.location : undefined,
      revision: 0,
    }
    drives.set(stub.key, drive)
    const runId = reused !== 'own module' && group === 'parallel' && (await plainlyReusedId(job, registry))
    if (runId) gathered.push([drive, runId])
  }
  const nameOf = ({ target, job: { harness }, profile }: GeneratedDrive): Named => ({
    id: target.id ?? '',
    // A path differs from machine to machine.
    harness: isAbsolute(harness.name) ? harness.version : harness.name,
    profile,
  })
  for (const [drive, name] of fileNamesOf([...drives.values()], nameOf))
    drive.moduleId = folder.moduleId(drive.group, name)
  for (const [place, [drive]] of gathered.entries())
    drive.moduleId = folder.moduleId(drive.group, `reused ${Math.floor(place / REUSED_PER_MODULE)}`)
  if (reused === 'no tests') {
    await pLimit(FILES_AT_ONCE).map(gathered, async ([drive, runId]) => {
      // One whose record is gone keeps its tests, and is driven.
      const record = await store.record(runId).catch(() => undefined)
      drive.reusedRow = record && reusedRowOf(record, drive)
    })
  }
  return drives
}
