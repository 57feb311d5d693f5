import { existsSync } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { manifestSchema } from '../harness/add-package.ts'
import { failureKindOf, pnpmCause } from '../harness/pnpm-output.ts'
import { digestOf } from '../support/digest.ts'
import { messageOf } from '../support/errors.ts'
import { readJson } from '../support/files.ts'
import { FINDING_CODES, type Fault } from '../record/findings.ts'
import { computeOnce } from '../sandbox/cache.ts'
import { withSandbox } from '../sandbox/sandbox.ts'
import { ownPnpm } from '../sandbox/toolchain.ts'
import type { DriveContext } from './attempt.ts'
import { variablesOf } from './secrets.ts'

export const packSchema = z.object({
  tarball: z.string(),
  fault: z.object({ code: z.enum(FINDING_CODES), message: z.string(), fix: z.string().optional() }).optional(),
  output: z.string().default(''),
  /** Build scripts that `allowBuilds: false` kept from running. */
  skippedScripts: z.array(z.string()).default([]),
  /** When it was packed. What changed in the folder meanwhile is build output. */
  from: z.number(),
  to: z.number(),
})
export type Pack = z.infer<typeof packSchema>

const sourceManifestSchema = manifestSchema.extend({
  scripts: z.record(z.string(), z.unknown()).catch({}),
  devDependencies: z.record(z.string(), z.unknown()).catch({}),
})

export const packResultFile = (runRoot: string, folder: string, allowBuilds: boolean): string =>
  join(runRoot, 'packs', `${digestOf(folder, allowBuilds)}.json`)

/** Packs a folder as `pnpm pack` would publish it, once per run. Its build scripts run in place. */
export async function packFolder(folder: string, { job, run, signal }: DriveContext): Promise<Pack> {
  const { allowBuilds, installTimeoutMs, confine } = job.settings
  const resultFile = packResultFile(run.root, folder, allowBuilds)
  const tarball = resultFile.replace(/json$/, 'tgz')
  return computeOnce(resultFile, packSchema, signal, async () => {
    const from = Date.now()
    const done = (rest: Partial<Pack>): Pack => packSchema.parse({ tarball, from, to: Date.now(), ...rest })
    const manifest = await readJson(join(folder, 'package.json'), sourceManifestSchema).catch(messageOf)
    if (typeof manifest === 'string') return done({ fault: { code: 'install-failed', message: manifest } })

    const { DEEPSEEK_API_KEY: _, ...variables } = variablesOf(job.settings)
    // The folder's `packageManager` must not swap pnpm, and nothing may be installed into the user's folder.
    const env = { ...variables, pnpm_config_pm_on_fail: 'ignore', pnpm_config_verify_deps_before_run: 'false' }
    const result = await withSandbox({ run: run.root, signal, env, confine, writable: [folder] }, async (sandbox) => {
      const packed = sandbox.path('package.tgz')
      const flags = ['--out', packed, ...(allowBuilds ? [] : ['--config.ignore-scripts=true'])]
      const pack = await sandbox.run([ownPnpm().executable, 'pack', ...flags], {
        cwd: folder,
        timeoutMs: installTimeoutMs,
      })
      if (pack.exitCode === 0) await copyInto(packed, tarball)
      return pack
    })
    if (result.exitCode === 0) {
      const scripts = ['prepack', 'prepare'].filter((name) => name in manifest.scripts)
      return done({ skippedScripts: allowBuilds ? [] : scripts })
    }
    const needsInstall =
      Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0 &&
      !existsSync(join(folder, 'node_modules'))
    const fault = packFault(pnpmCause(result), result.output, needsInstall, confine && isInProject(folder))
    return done({ fault, output: result.output })
  })
}

function isInProject(folder: string): boolean {
  const parent = dirname(folder)
  if (parent === folder) return false
  return ['package.json', 'pnpm-workspace.yaml'].some((name) => existsSync(join(parent, name))) || isInProject(parent)
}

function packFault(cause: string, output: string, needsInstall: boolean, isCutOff: boolean): Fault {
  const message = `\`pnpm pack\` failed: ${cause}`
  const kind = failureKindOf(output)
  if (kind === 'network' || kind === 'machine')
    return { code: kind === 'network' ? 'network' : 'machine-fault', message }
  if (isCutOff) {
    return {
      code: 'bad-spec',
      message: `confined, the build cannot see the project around its folder; ${message}`,
      fix: 'Pack it yourself and drive the tarball, or pass `--trust`.',
    }
  }
  if (needsInstall && /not found|not recognized|Cannot find|CANNOT_RESOLVE_WORKSPACE/i.test(output)) {
    return {
      code: 'bad-spec',
      message,
      fix: "Install the folder's dependencies first: its build runs in place and needs them.",
    }
  }
  return {
    code: 'install-failed',
    message,
    fix: 'Make `pnpm pack` succeed in the folder; the output shows where it stops.',
  }
}

export async function copyInto(source: string, destination: string): Promise<void> {
  await mkdir(dirname(destination), { recursive: true })
  await copyFile(source, destination)
}
