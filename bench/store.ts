// What `store: shared` saves when plugins have the same heavy dependencies.
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { NPM_DSH, writePlugin } from '../test/support/plugins.ts'
import { startRegistry } from '../test/support/registry.ts'
import { writeTree } from '../test/support/scratch.ts'
import { byTurns, drivePassing, goal, ratioOf } from './support.ts'

const PLUGINS = 8
const LIBRARIES = 20
const FILES = 100
const FILE_BYTES = 20_000

const numbered = (prefix: string, length: number) => Array.from({ length }, (_, index) => `${prefix}-${index}`)

export async function run(scratch: string) {
  const libraries = numbered('library', LIBRARIES).map((name) => {
    const files = numbered('file', FILES).map((file) => [file, randomBytes(FILE_BYTES / 2).toString('hex')])
    return writePlugin(scratch, name, { manifest: { dsh: undefined }, files: Object.fromEntries(files) })
  })
  const dependencies = Object.fromEntries(numbered('dsh-library', LIBRARIES).map((name) => [name, '1.0.0']))
  const plugins = numbered('heavy', PLUGINS).map((name) => writePlugin(scratch, name, { manifest: { dependencies } }))
  const registry = await startRegistry([...libraries, ...plugins].map((spec) => join(scratch, spec)))

  const downloads = {}
  const side = (store: string) => async () => {
    const file = {
      defaults: { dsh: NPM_DSH, use: false, registry: registry.url, store },
      targets: numbered('dsh-heavy', PLUGINS),
    }
    await drivePassing(writeTree(scratch, { 'targets.yaml': JSON.stringify(file) }), [])
    downloads[store] = registry.downloads.splice(0).length
  }
  try {
    const times = await byTurns({ private: side('private'), shared: side('shared') }, 3)
    console.log(`  downloads: ${JSON.stringify(downloads)}`)
    console.log(`  time of shared over private: ${ratioOf(times.shared, times.private).toFixed(2)}`)
    goal('downloads per package with a shared store', downloads.shared / (PLUGINS + LIBRARIES), { atMost: 1 })
  } finally {
    registry.close()
  }
}
