#!/usr/bin/env node
import module from 'node:module'

// On an older Node our imports would crash before any message, so check first.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`dsh-drive needs Node 22.19 or later; this is ${process.version}.`)
  process.exit(2)
}

module.enableCompileCache()
const { main } = await import('./main.ts')
await main(process.argv.slice(2))
