import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { writeTree } from './scratch.ts'
import { harnessNamed } from './sessions.ts'

/** Writes a `dsh` script into `folder` that runs the real one after `prelude`, which may change `args` or call `real`. */
export async function wrappedDsh(folder: string, dsh: string, prelude: string) {
  const [program, ...rest] = (await harnessNamed(dsh)).argv
  writeTree(folder, {
    dsh: `#!/usr/bin/env node
      const fs = require('node:fs')
      const args = process.argv.slice(2)
      const real = (stdio) => require('node:child_process').spawnSync(${JSON.stringify(program)}, [...${JSON.stringify(rest)}, ...args], { stdio, encoding: 'utf8' })
      ${prelude}
      process.exitCode = real('inherit').status`,
  })
  chmodSync(join(folder, 'dsh'), 0o755)
  return join(folder, 'dsh')
}
