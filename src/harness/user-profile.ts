import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { UsageError } from '../support/errors.ts'
import { readJson } from '../support/files.ts'
import { localPath, looksLocal, parseSpec } from '../targets/spec.ts'
import type { TargetEntry } from '../targets/targets-file.ts'
import { lockedResolution, readManifest } from './add-package.ts'
import { profileManifestSchema, STOCK_PROFILES } from './dsh.ts'
import { userDshHome } from './home.ts'

/** The plugins of one of the user's own profiles, each alone and then all together. Nothing there is written. */
export async function profileTargets(name: string, home: string = userDshHome()): Promise<TargetEntry[]> {
  const profiles = join(home, 'profiles')
  const manifestOf = (profile: string): string => join(profiles, profile, 'package.json')
  const names = (await readdir(profiles).catch(() => [])).filter((it) => existsSync(manifestOf(it)))
  if (!names.includes(name))
    throw new UsageError(`${home} has no profile "${name}"${names.length > 0 ? `; it has ${names.join(', ')}` : ''}`)

  const { dependencies, dsh } = await readJson(manifestOf(name), profileManifestSchema)
  const plugins: { id: string; spec: string }[] = []
  // The order of the bundles is the order of their patches. Those that dsh ships are not dependencies.
  const bundles = new Set(dsh?.profile?.bundles.filter((id) => Object.hasOwn(dependencies, id)))
  for (const id of bundles)
    plugins.push({ id, spec: await installedSpec(id, dependencies[id] ?? '', join(profiles, name)) })
  const [first, ...others] = plugins
  if (!first) throw new UsageError(`the profile "${name}" has no plugins`)

  const profile = STOCK_PROFILES.includes(name) ? name : 'auto'
  const entries: TargetEntry[] = plugins.map((plugin) => ({
    ...plugin,
    profile,
    // What a user has installed was not named as a target, so it gets no made-up calls.
    exercise: false,
    // Alone, a plugin may wait for a service of another. The drive of them all tells whether it gets it.
    expect: others.length > 0 ? ['pass', 'service-missing'] : 'pass',
  }))
  if (others.length > 0)
    entries.push({
      id: `profile ${name}`,
      spec: first.spec,
      with: others.map(({ spec }) => spec),
      together: true,
      exercise: false,
      profile,
    })
  for (const id of Object.keys(dependencies).filter((it) => !bundles.has(it)))
    entries.push({ id, spec: id, skip: 'installed, but not one of the bundles of the profile' })
  return entries
}

/** Names what is installed, not the newest thing that the range or the branch allows. */
async function installedSpec(name: string, wanted: string, profileFolder: string): Promise<string> {
  if (looksLocal(wanted)) return localPath(wanted, profileFolder)
  const spec = wanted.startsWith('npm:') || !/[:/]/.test(wanted) ? undefined : parseSpec(wanted, profileFolder)
  if (!spec) {
    const manifest = await readManifest(join(profileFolder, 'node_modules', name))
    const range = wanted.startsWith('npm:') ? wanted.slice('npm:'.length) : `${name}@${wanted}`
    return manifest ? `${parseSpec(range, profileFolder).name}@${manifest.version}` : range
  }
  const { commit } = spec.kind === 'repo' ? await lockedResolution({ profileFolder }, name) : {}
  if (commit === undefined) return wanted
  return `${wanted.split('#')[0]}#${commit}${spec.subfolder ? `&path:/${spec.subfolder}` : ''}`
}
