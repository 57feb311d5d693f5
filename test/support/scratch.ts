import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'

/** Call at the top of a test file. Returns a maker of fresh folders, all removed after the file's tests. */
export function scratchFolders() {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'drive-test-')))
  afterAll(() => rmSync(root, { recursive: true, force: true }))
  return (files = {}) => writeTree(mkdtempSync(join(root, 'case-')), files)
}

export function writeTree(folder: string, files: Record<string, string | Uint8Array>) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}
