import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import glob from 'fast-glob'
import { UsageError } from '../support/errors.ts'

export interface GradleModule {
  /** Gradle's project path, such as `:feature:login`. The root's is empty. */
  path: string
  folder: string
}

const ROOT = ''
const APP = ':app'

// Build scripts are programs, so these read only the usual spellings. Naming the module always works.
const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g
const INCLUDE = /\binclude\b\s*\(?((?:\s*["'][^"'\n]+["']\s*,?)+)/g
const QUOTED_PATH = /["']:?(\w[\w.:-]*)["']/g
const PROJECT_DIR =
  /\bproject\(\s*["'](:[^"'\n]+)["']\s*\)\.projectDir\s*=[^"'\n]{1,80}["'](?:\$\{?rootDir\}?\/)?([^"'\n]+)["']/g
const DECLARED_ONLY = /\bapply\s*\(?\s*false\b/
const MULTIPLATFORM = /\bandroid\.?(?:kotlin\.?)?(?:multiplatform|kmp)\.?library\b/i
const ANDROID = new RegExp(
  String.raw`\bandroid\.?(?:application|library)\b|(?<![\w.])android\s*\{|${MULTIPLATFORM.source}`,
  'i',
)
const APPLICATION = /\bandroid\.?application\b/i

/** The module that was named, or else the project's Android module. */
export async function findModule(root: string, name?: string): Promise<GradleModule> {
  const settings = await readScript(root, 'settings')
  const moved = new Map([...settings.matchAll(PROJECT_DIR)].map(([, path, folder]) => [path, folder]))
  const moduleAt = (path: string): GradleModule => ({
    path,
    folder: resolve(root, moved.get(path) ?? join(...path.split(':'))),
  })
  const included = [...settings.matchAll(INCLUDE)].flatMap(([, list = '']) =>
    [...list.matchAll(QUOTED_PATH)].map(([, path]) => `:${path}`),
  )
  if (!name) return detectModule(root, included, moduleAt)

  const module = moduleAt(name === ':' ? ROOT : name.replace(/^:?/, ':'))
  if (existsSync(module.folder)) return module
  const known = included.length > 0 ? ` The settings include ${included.join(', ')}.` : ''
  throw new UsageError(`module ${module.path} has no folder at ${module.folder}.${known}`)
}

/** Whether the module applies Android's plugin for Kotlin Multiplatform, which has no variants. */
export async function isMultiplatform({ folder }: GradleModule): Promise<boolean> {
  return MULTIPLATFORM.test(await readBuildScript(folder))
}

async function detectModule(
  root: string,
  included: string[],
  moduleAt: (path: string) => GradleModule,
): Promise<GradleModule> {
  // A root without sources only configures the others, whatever its script says about Android.
  if (existsSync(join(root, 'src')) && ANDROID.test(await readBuildScript(root))) return moduleAt(ROOT)

  const children = await glob('*/build.gradle{,.kts}', { cwd: root, ignore: ['buildSrc'] })
  const paths = included.length > 0 ? included : children.sort().map((script) => `:${dirname(script)}`)
  const modules = await Promise.all(
    [...new Set(paths)].map(async (path) => ({ path, script: await readBuildScript(moduleAt(path).folder) })),
  )
  const android = modules.filter(({ script }) => ANDROID.test(script))
  // A convention plugin can hide every sign of Android from the module's own script.
  if (android.length === 0) return moduleAt(paths.includes(APP) ? APP : ROOT)

  const choices = [
    android.filter(({ path }) => path === APP),
    android,
    android.filter(({ script }) => APPLICATION.test(script)),
  ]
  const [only] = choices.find((choice) => choice.length === 1) ?? []
  if (only) return moduleAt(only.path)
  throw new UsageError(`several Android modules: ${android.map(({ path }) => path).join(', ')}. Name the module.`)
}

async function readBuildScript(folder: string): Promise<string> {
  const lines = (await readScript(folder, 'build')).split(/[\n;]/)
  return lines.filter((line) => !DECLARED_ONLY.test(line)).join('\n')
}

/** A script without its comments, or nothing. Any encoding will do, since only its ASCII matters. */
async function readScript(folder: string, name: 'build' | 'settings'): Promise<string> {
  const path = [`${name}.gradle.kts`, `${name}.gradle`].map((file) => join(folder, file)).find(existsSync)
  return path ? (await readFile(path, 'utf8')).replaceAll(STRING_OR_COMMENT, '$1') : ''
}
