// `pnpm bench [NAME...]` runs these measurements, and fails if one misses its goal. docs/performance.md has the figures.
import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'

const ALL = ['speed', 'mix', 'use', 'store', 'scale', 'paired', 'loop', 'rescue']
const names = process.argv.length > 2 ? process.argv.slice(2) : ALL
if (names.some((name) => !ALL.includes(name))) {
  console.error(`There are: ${ALL.join(', ')}`)
  process.exit(2)
}

console.log(`${availableParallelism()} cores, ${process.platform}, Node ${process.version}`)
for (const name of names) {
  console.log(`\n${name}`)
  const scratch = await realpath(await mkdtemp(join(tmpdir(), `bench-${name}-`)))
  try {
    await (await import(`./${name}.ts`)).run(scratch)
  } finally {
    await rm(scratch, { recursive: true })
  }
}
