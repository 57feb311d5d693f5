import { join } from 'node:path'
import type { TestProjectInlineConfiguration } from 'vitest/config'
import type { PoolRunnerInitializer } from 'vitest/node'
import { cachePath } from '../sandbox/cache.ts'
import { GROUPS } from './module-folder.ts'
import { OWN_FILES } from './own-files.ts'
import { STUB_SUFFIX } from './stub.ts'
import type { Suite } from './suite.ts'

/** After any group of the user's own tests, which would compete with the drives' timeouts and benchmarks. */
const FIRST_GROUP_ORDER = 1000

export type DriveProject = TestProjectInlineConfiguration & { test: { name: string } }

export const PROJECT_NAMES = { parallel: 'drive', alone: 'drive alone' } as const

/** The vitest projects that hold a suite's modules. `drive alone` is there only if it has any. */
export function projectsOf(
  suite: Suite,
  folder: string,
  pool: PoolRunnerInitializer | 'forks' = 'forks',
): DriveProject[] {
  const drives = [...suite.drives.values()]
  const reuses = drives.some(({ job }) => job.reusable.length > 0)
  const groups = GROUPS.filter((group) => group === 'parallel' || drives.some((drive) => drive.group === group))
  return groups.map((group, index) => {
    const maxWorkers = group === 'alone' ? 1 : suite.plan.jobs
    return {
      root: join(folder, group),
      extends: false,
      cacheDir: join(folder, 'node_modules', '.vite'),
      // The modules are plain JavaScript, and no tsconfig above them is ours.
      oxc: false,
      test: {
        name: PROJECT_NAMES[group],
        include: [`*${STUB_SUFFIX}`],
        pool,
        maxWorkers,
        // Loading our modules is most of a worker's start.
        env: { NODE_COMPILE_CACHE: cachePath('compiled') },
        // Without isolation a single worker gets all modules at once, and its crash would lose them all.
        isolate: maxWorkers === 1 && !reuses,
        sequence: { groupOrder: FIRST_GROUP_ORDER + index },
        server: { deps: { external: [OWN_FILES] } },
      },
    }
  })
}
