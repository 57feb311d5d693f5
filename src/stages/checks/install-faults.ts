import type { Addition } from '../../harness/add-package.ts'
import { printedError } from '../../harness/load-failures.ts'
import { failureKindOf, pnpmCause } from '../../harness/pnpm-output.ts'
import type { Fault } from '../../record/findings.ts'
import type { Spec } from '../../targets/spec.ts'

export const NO_DEPENDENCY = 'a dependency does not exist'

/** Why `dsh plugin add` failed, and whose fault that is. */
export function installFault(spec: Spec, { result, builds }: Addition, allowBuilds: boolean): Fault {
  if (!allowBuilds && builds.length > 0)
    return { code: 'build-blocked', message: `pnpm blocked the build of ${builds.join(', ')}` }
  const output = result.stdout + result.stderr
  const rejected = /installation rejected: (?:Cannot validate installed package \S+ )?(.+)/.exec(output)?.[1]
  if (rejected !== undefined) {
    const code = /is incompatible with/.test(rejected)
      ? 'harness-incompatible'
      : /overlay|patch|YAML/i.test(rejected)
        ? 'patch-invalid'
        : 'install-failed'
    return { code, message: rejected }
  }
  const hasPnpmError = /ERR_PNPM|^Error: +×/m.test(output)
  const cause =
    (!hasPnpmError && !result.timedOut && /^\w*Error\b/m.test(result.stderr) && printedError(result.stderr)) ||
    pnpmCause({ ...result, output })
  const message = `${spec.text}: ${cause}`
  if (result.timedOut) {
    const inBuild = /(?:install|prepare|prepack)\$ /.test(output)
    const fix = `If it is only slow, raise \`installTimeoutMs\`.`
    return inBuild
      ? { code: 'install-failed', message: `${message} in a build script`, fix }
      : { code: 'network', message, fix }
  }
  if (output.includes('TARBALL_UNRECOGNIZED')) {
    // A registry serves only archives, so there something else has answered in its place.
    if (spec.kind !== 'tarball') return { code: 'network', message }
    if (/^https?:/.test(spec.location))
      return { code: 'bad-spec', message, fix: 'Give the URL of a tarball, or put `git+` before that of a repository.' }
  }
  switch (failureKindOf(output)) {
    case 'machine':
      return { code: 'machine-fault', message }
    case 'network':
      return { code: 'network', message }
    case 'unauthorized':
      return {
        code: 'bad-spec',
        message,
        fix: 'Check that it exists. A private package needs `npmrc`, and git over ssh needs `gitSsh: true`.',
      }
    case 'not-found':
      // What a build script could not download is no dependency.
      if (cause.includes('LIFECYCLE')) return { code: 'install-failed', message }
      return isAboutSpec(spec, cause)
        ? { code: 'package-not-found', message, cause: 'the package, version or commit does not exist' }
        : {
            code: 'install-failed',
            message,
            cause: NO_DEPENDENCY,
            fix: 'Depend only on packages and versions that are published.',
          }
    default:
      return { code: 'install-failed', message }
  }
}

/** Whether what was not found is the package itself, and not something that it depends on. */
function isAboutSpec({ kind, name, location }: Spec, cause: string): boolean {
  if (/dependencies of|PREPARE_PACKAGE/.test(cause)) return false
  // pnpm wraps long URLs at any character.
  const text = cause.replaceAll(' ', '').replaceAll(/%2f/gi, '/')
  if (kind === 'repo')
    return (
      !/404NotFound|HTTP404|Nomatchingversion/.test(text) ||
      text.includes(new URL(location).pathname.replace(/\.git$/, ''))
    )
  if (kind === 'npm') return new RegExp(`(?:/|for|")${name.replaceAll(/\W/g, '\\$&')}(?![\\w.-])`).test(text)
  return /^https?:/.test(location) && text.includes(new URL(location).pathname)
}
