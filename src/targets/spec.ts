import { existsSync, statSync } from 'node:fs'
import { basename, isAbsolute, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import npa from 'npm-package-arg'
import { z } from 'zod'
import { messageOf } from '../support/errors.ts'
import { expandHome } from '../support/files.ts'
import { targetKindSchema } from '../record/record.ts'
import { pageOf, TARBALL, type Page } from './page-url.ts'

const argvSchema = z.array(z.string())

/** What a target that is no package consists of. Its paths are absolute. */
const integrationSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('nothing') }),
  z.object({ type: z.literal('patch'), file: z.string() }),
  z.object({ type: z.literal('mcp'), config: z.record(z.string(), z.json()) }),
  z.object({ type: z.literal('installer'), install: argvSchema, uninstall: argvSchema, cwd: z.string().optional() }),
])
export type Integration = z.infer<typeof integrationSchema>

export const specSchema = z.object({
  /** As the user wrote it. */
  text: z.string(),
  kind: targetKindSchema,
  /** The default id. */
  name: z.string(),
  /** An absolute path, a tarball's URL, an npm spec, or a repository's URL. */
  location: z.string(),
  /** Of a repository: the commit, branch or tag, and the subfolder. */
  ref: z.string().optional(),
  subfolder: z.string().optional(),
  /** What follows /tree/ in the URL of a repository's page. Only the repository knows where the branch's name ends. */
  tree: z.string().optional(),
  integration: integrationSchema.optional(),
  /** Why this cannot be driven. It is the target's finding, and stops no other target. */
  problem: z.string().optional(),
})
export type Spec = z.infer<typeof specSchema>

/** Reads a spec as `dsh plugin add` would, with paths relative to `base`. It never throws. */
export function parseSpec(text: string, base: string): Spec {
  const spec = text.trim()
  const refused = (problem: string): Spec => ({ text, kind: 'npm', name: spec, location: spec, problem })
  if (spec.startsWith('-')) return refused(`"${spec}" is not a spec; for a folder of that name write ./${spec}`)
  try {
    if (looksLocal(spec)) return localSpec(text, localPath(spec, base))
    if (existsSync(join(base, spec, 'package.json'))) {
      if (/[\\/]/.test(spec)) return localSpec(text, resolve(base, spec))
      return refused(`"${spec}" is both a folder here and a package name; write ./${spec} or ${spec}@latest`)
    }
    const page = pageOf(spec)
    return { text, ...(page ? pageSpec(page) : remoteSpec(spec)) }
  } catch (error) {
    return refused(`"${spec}" is not a spec: ${messageOf(error)}`)
  }
}

export function looksLocal(spec: string): boolean {
  const hasScheme = /^[a-z][a-z+]+:/i.test(spec)
  return /^(?:\.\.?|~)(?:[\\/]|$)|^(?:file|link):/.test(spec) || isAbsolute(spec) || (TARBALL.test(spec) && !hasScheme)
}

export function localPath(spec: string, base: string): string {
  if (spec.startsWith('file://')) return fileURLToPath(spec)
  return resolve(base, expandHome(spec.replace(/^(?:file|link):/, '')))
}

/** A word without a slash is a version or a program's name, not a path. */
export function programPath(value: string, base: string): string {
  return looksLocal(value) || /[\\/]/.test(value) ? localPath(value, base) : value
}

export const isRemote = ({ kind, location }: Spec): boolean =>
  kind === 'npm' || kind === 'repo' || /^https?:/.test(location)

export const isTarball = (path: string): boolean => TARBALL.test(path)

function localSpec(text: string, path: string): Spec {
  const stats = existsSync(path) ? statSync(path) : undefined
  const kind = isTarball(path) && !stats?.isDirectory() ? 'tarball' : 'path'
  const spec = { text, kind, name: basename(path).replace(TARBALL, ''), location: path } as const
  if (!stats) return { ...spec, problem: `${text}: no such ${kind === 'path' ? 'folder' : 'tarball'}` }
  if (kind === 'path' && !existsSync(join(path, 'package.json'))) {
    return {
      ...spec,
      problem: `${text}: ${stats.isDirectory() ? 'no package.json here' : 'not a folder or a tarball'}`,
    }
  }
  return spec
}

function pageSpec(page: Page): Omit<Spec, 'text'> {
  if (page.kind === 'npm') return remoteSpec(page.spec)
  const { url, tree, fragment } = page
  if (tree === undefined) return repositorySpec(url, fragment)
  const repository = basename(url, '.git')
  return {
    kind: 'repo',
    name: tree.includes('/') ? `${repository}/${basename(tree)}` : repository,
    location: url,
    tree,
  }
}

function remoteSpec(spec: string): Omit<Spec, 'text'> {
  // pnpm's fragments (`#ref&path:/sub`) are not npm's.
  const [address = '', fragment] = spec.split('#')
  const parsed = npa(address)
  if (parsed.type === 'git' || (parsed.type === 'remote' && address.endsWith('.git'))) {
    const { hosted, fetchSpec, rawSpec } = parsed
    const isShortcut = hosted && fetchSpec === null
    const url = isShortcut ? `https://${hosted.domain}/${hosted.user}/${hosted.project}.git` : rawSpec
    return repositorySpec(url.replace(/^git\+/, ''), fragment)
  }
  if (parsed.type === 'remote') {
    return { kind: 'tarball', name: basename(new URL(parsed.rawSpec).pathname).replace(TARBALL, ''), location: spec }
  }
  if (!parsed.name || !parsed.registry) throw new Error('expected an npm name, a git URL, a tarball or ./folder')
  return { kind: 'npm', name: parsed.name, location: spec }
}

function repositorySpec(url: string, fragment = ''): Omit<Spec, 'text'> {
  const parts = fragment.split(/&|::/).filter(Boolean)
  const subfolder = parts.find((part) => part.startsWith('path:'))?.replace(/^path:\/?/, '') || undefined
  const repository = basename(url).replace(/\.git$/, '')
  return {
    kind: 'repo',
    name: subfolder ? `${repository}/${basename(subfolder)}` : repository,
    location: url.replace(/^(?:ssh:\/\/)?([\w.-]+@[\w.-]+):(?!\d+\/)\/?/, 'ssh://$1/'),
    ref: parts.find((part) => !part.startsWith('path:')),
    subfolder,
  }
}
