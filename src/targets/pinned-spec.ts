import semver from 'semver'
import type { Spec } from './spec.ts'

const GITHUB = /^https:\/\/github\.com\/([\w.-]+\/[\w.-]+)\.git$/

/** The spec that installs exactly `content`, a commit or NAME@VERSION, whatever a tag or a branch stands for by then. */
export function pinnedSpec({ kind, name, location, subfolder }: Spec, content: string): string | undefined {
  if (kind === 'npm') {
    const version = content.slice(name.length + 1)
    const alias = /@(npm:@?[^@]+)/.exec(location)?.[1]
    return semver.valid(version) ? [name, alias, version].filter(Boolean).join('@') : undefined
  }
  if (kind !== 'repo' || location.startsWith('file:')) return undefined
  const repository = GITHUB.test(location)
    ? location.replace(GITHUB, 'github:$1')
    : location.replace(/^(?!git:)/, 'git+')
  return `${repository}#${content}${subfolder ? `&path:/${subfolder}` : ''}`
}
