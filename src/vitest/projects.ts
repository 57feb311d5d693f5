import { join } from 'node:path'
import type { TestProjectInlineConfiguration } from 'vitest/config'
import type { PoolRunnerInitializer } from 'vitest/node'
import { builtFile } from '../support/package-info.ts'
import { STUB_SUFFIX } from './stub.ts'
import { GROUPS, type Suite } from './suite.ts'

/** After any group of the user's own tests, which would compete with the drives' timeouts and benchmarks. */
const FIRST_GROUP_ORDER = 1000

/** The vitest projects that hold a suite's modules. Unless it is watched, a group with none has no project. */
export function projectsOf(
  suite: Suite,
  folder: string,
  watch: boolean,
  pool: PoolRunnerInitializer | 'forks' = 'forks',
): TestProjectInlineConfiguration[] {
  const moduleIds = [...suite.modules.keys()]
  const reuses = [...suite.drives.values()].some(({ job }) => job.reusable.length > 0)
  const groups = GROUPS.filter(
    (group) => watch || group === 'parallel' || moduleIds.some((id) => id.split('/').at(-2) === group),
  )
  return groups.map((group, index) => {
    const maxWorkers = group === 'alone' ? 1 : suite.plan.jobs
    return {
      root: join(folder, group),
      extends: false,
      cacheDir: join(folder, 'node_modules', '.vite'),
      // The modules are plain JavaScript, and no tsconfig above them is ours.
      oxc: false,
      test: {
        name: group === 'alone' ? 'drive alone' : 'drive',
        include: [`*${STUB_SUFFIX}`],
        pool,
        maxWorkers,
        // Without isolation a single worker gets all modules at once, and its crash would lose them all.
        isolate: maxWorkers === 1 && !reuses,
        sequence: { groupOrder: FIRST_GROUP_ORDER + index },
        server: {
          deps: {
            external: [
              new RegExp(
                builtFile('')
                  .replaceAll('\\', '/')
                  .replaceAll(/[^\w/]/g, '\\$&'),
              ),
            ],
          },
        },
      },
    }
  })
}
