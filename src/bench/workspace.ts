// The operations as the CLI and an agent's tools offer them: every path that the caller gives stays inside one root.
import { reportLabel, writeArtifact, type Artifact } from './artifact.ts'
import { compareReports, type Comparison } from './compare.ts'
import { readManifest, type Manifest } from './manifest.ts'
import { measure, type MeasureOptions, type Report } from './measure.ts'
import { measurePaired, type PairedComparison, type PairedOptions } from './paired.ts'
import { Root } from './root.ts'
import { readReport } from './stored-report.ts'
import { openSubject, type Inspection, type SubjectOptions } from './subject.ts'
import type { Warning } from './warnings.ts'

interface Inputs {
  root: string
  manifestPath: string
}

interface Paths extends Inputs {
  artifactDir: string
}

interface Outcome {
  passed: boolean
  artifact: Artifact
}

export type RunResult = Outcome & { report: Report }
export type CompareResult = Outcome & { comparison: Comparison; warnings: Warning[] }
export type PairedResult = Outcome & { comparison: PairedComparison; warnings: Warning[] }

export async function inspectBenchmark(request: Inputs & SubjectOptions): Promise<Inspection> {
  const { manifest } = await open(request)
  return (await openSubject(manifest, request)).inspection
}

export async function runBenchmark(request: Paths & MeasureOptions): Promise<RunResult> {
  const { root, manifest } = await open(request)
  const report = await measure(manifest, request)
  const label = reportLabel(manifest.suite.name, manifest.target.revision)
  return { passed: report.passed, artifact: await writeArtifact(root, request.artifactDir, label, report), report }
}

export async function compareBenchmarks(
  request: Paths & { baselinePath: string; currentPath: string },
): Promise<CompareResult> {
  const { root, manifest } = await open(request)
  const baseline = await readReport(await root.input('file', 'baseline', request.baselinePath))
  const current = await readReport(await root.input('file', 'current report', request.currentPath))
  const { comparison, warnings } = compareReports(manifest, baseline, current)
  const artifact = await writeArtifact(root, request.artifactDir, `${manifest.suite.name}.comparison`, comparison)
  return { passed: comparison.passed, artifact, comparison, warnings }
}

/** `baselineRoot` is a second root, so it is not held inside the first: do not take it from a model. */
export async function runPairedBenchmark(request: Paths & PairedOptions): Promise<PairedResult> {
  const { root, manifest } = await open(request)
  const { comparison, warnings } = await measurePaired(manifest, request)
  const artifact = await writeArtifact(root, request.artifactDir, `${manifest.suite.name}.paired`, comparison)
  return { passed: comparison.passed, artifact, comparison, warnings }
}

async function open(request: Inputs & Partial<Paths>): Promise<{ root: Root; manifest: Manifest }> {
  const root = await Root.open(request.root)
  const manifest = await readManifest(await root.input('file', 'manifest', request.manifestPath))
  // Writing checks this again. A refusal now saves the time of a run that could not be stored.
  if (request.artifactDir !== undefined) await root.outputFolder('artifact folder', request.artifactDir)
  return { root, manifest }
}
