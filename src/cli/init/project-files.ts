// Additions to files that the user owns. Each leaves every byte that was there.
import { applyEdits, modify } from 'jsonc-parser'
import { z } from 'zod'
import { lineBreakOf } from './targets-file.ts'

const names = z.record(z.string(), z.unknown()).default({})
export const projectSchema = z.object({
  scripts: names,
  dependencies: names,
  devDependencies: names,
  packageManager: z.string().optional(),
})
export type Project = z.infer<typeof projectSchema>

export const dependsOn = (project: Project, name: string): boolean =>
  name in project.devDependencies || name in project.dependencies

/** The scripts that run the tests and the drive, under the names that the project has or can be given. */
export function scriptsFor(project: Project): { test: string; drive: string; missing: Record<string, string> } {
  const vitest = dependsOn(project, 'vitest') ? 'vitest' : 'dsh-drive vitest'
  const { scripts } = project
  const isFree = (name: string, word: RegExp): boolean => !(name in scripts) || word.test(String(scripts[name]))
  const test = isFree('test', /\bvitest\b/) ? 'test' : 'test:dsh'
  const drive = isFree('drive', /\bdsh-drive\b/) ? 'drive' : 'drive:dsh'
  const wanted = { [test]: `${vitest} run`, [`${test}:watch`]: `${vitest} watch`, [drive]: 'dsh-drive' }
  return { test, drive, missing: Object.fromEntries(Object.entries(wanted).filter(([name]) => !(name in scripts))) }
}

export function withScripts(manifest: string, scripts: Record<string, string>): string {
  const [, bom = '', json = ''] = /^(\uFEFF?)(.*)$/s.exec(manifest) ?? []
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0]
  const formattingOptions = indent
    ? { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineBreakOf(json) }
    : undefined
  const options = { formattingOptions, getInsertionIndex: placeAmong }
  const add = (text: string, [name, command]: [string, string]): string =>
    applyEdits(text, modify(text, ['scripts', name], command, options))
  return bom + Object.entries(scripts).reduce(add, json)
}

/** The formatter rewrites the line before an addition, so in a manifest that is to be a plain one. */
function placeAmong(keys: string[]): number {
  return keys.includes('name') && keys.includes('version') ? keys.indexOf('version') + 1 : keys.length
}

export function withIgnoreLine(text: string, folder: string): string {
  const lines = text.replace(/^\uFEFF/, '').split('\n')
  if (lines.some((line) => line.trim().replaceAll(/^(?:\*\*)?\/|\/\**$/g, '') === folder)) return text
  const lineBreak = lineBreakOf(text)
  return `${text}${text === '' || text.endsWith('\n') ? '' : lineBreak}${folder}/${lineBreak}`
}
