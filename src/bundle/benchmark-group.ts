import { resolve } from 'node:path'
import { z } from 'zod'
import type { Host } from './host.ts'

const manifestPath = z.string().describe('The benchmark manifest, relative to the workspace root')
const artifactDir = z.string().describe('The folder for the result, relative to the workspace root')
const render = (result: object): string => JSON.stringify(result, null, 2)

/** dsh-benchmark's three tools. */
export function registerBenchmarkGroup(host: Host): void {
  const root = resolve(host.config.workspaceRoot ?? '.')
  const library = (): Promise<typeof import('../bench/workspace.ts')> => import('../bench/workspace.ts')

  host.tool({
    name: 'dsh_benchmark_inspect',
    description: 'Check a benchmark manifest and fingerprint its files, without running a case.',
    parameters: z.strictObject({ manifestPath }),
    run: async (args, { signal }) => (await library()).inspectBenchmark({ ...args, root, signal, node: host.node }),
    render,
  })
  host.tool({
    name: 'dsh_benchmark_run',
    description: "Run a benchmark manifest's cases, score them and store the report.",
    parameters: z.strictObject({ manifestPath, artifactDir }),
    risk: "Run a benchmark's program, outside dsh's sandbox",
    run: async (args, { signal }) => (await library()).runBenchmark({ ...args, root, signal, node: host.node }),
    render,
  })
  host.tool({
    name: 'dsh_benchmark_compare',
    description: "Compare two stored benchmark reports by the manifest's limits, and store the comparison.",
    parameters: z.strictObject({
      manifestPath,
      baselinePath: z.string().describe('The earlier report'),
      currentPath: z.string().describe('The report to judge'),
      artifactDir,
    }),
    run: async (args) => (await library()).compareBenchmarks({ ...args, root }),
    render,
  })
}
