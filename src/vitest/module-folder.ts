import { mkdir, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { FILES_AT_ONCE, writeFile } from '../support/files.ts'
import { STUB_SUFFIX } from './stub.ts'

/** Subfolders of the suite's folder. Each is a vitest project, and `alone` runs after `parallel`. */
export const GROUPS = ['parallel', 'alone'] as const
export type Group = (typeof GROUPS)[number]

/** The folder of generated modules, which is ours alone. */
export class ModuleFolder {
  readonly path: string
  #written = new Map<string, string>()

  constructor(path: string) {
    this.path = path
  }

  moduleId(group: Group, name: string): string {
    return this.#idOf(group, name + STUB_SUFFIX)
  }

  /** Leaves exactly these sources, by module id. In watch mode a write is a rerun, so only changes are written. */
  async write(sources: Map<string, string>): Promise<void> {
    // Removals come first, as a new name may differ from an old one only in case.
    for (const group of GROUPS) {
      await mkdir(join(this.path, group), { recursive: true })
      for (const name of await readdir(join(this.path, group))) {
        const moduleId = this.#idOf(group, name)
        if (name.endsWith(STUB_SUFFIX) && !sources.has(moduleId)) await rm(moduleId, { force: true })
      }
    }
    const changed = [...sources].filter(([moduleId, source]) => this.#written.get(moduleId) !== source)
    await pLimit(FILES_AT_ONCE).map(changed, ([moduleId, source]) => writeFile(moduleId, source, { durable: false }))
    this.#written = sources
  }

  #idOf(group: Group, file: string): string {
    return join(this.path, group, file).replaceAll('\\', '/')
  }
}

/** A module whose one test fails with this message, which is how the UI gets to show it. */
export function failingModule(title: string, message: string): string {
  const error = JSON.stringify({ name: 'bad input', message, stack: '' })
  return `import { test } from 'vitest'\n\ntest(${JSON.stringify(title)}, () => {\n  throw Object.assign(new Error(), ${error})\n})\n`
}
