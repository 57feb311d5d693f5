import { gradleOptionsSchema } from '../gradle/options.ts'
import { renderGradleResult } from '../gradle/render.ts'
import type { Host } from './host.ts'

/** dsh-robolectric-runner's tool. */
export function registerRobolectricGroup(host: Host): void {
  host.tool({
    name: 'run_robolectric',
    description:
      "Run the unit tests of the workspace's Android project with Gradle, Robolectric included, and list the failures.",
    parameters: gradleOptionsSchema,
    risk: "Run the workspace's Gradle build, outside dsh's sandbox",
    async run(options, { workspace, signal }) {
      const { runGradle } = await import('../gradle/run.ts')
      const { DEEPSEEK_API_KEY: _, ...env } = process.env
      return runGradle(options, { root: workspace, env, signal })
    },
    render: renderGradleResult,
  })
}
