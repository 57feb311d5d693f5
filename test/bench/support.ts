import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseManifest } from '../../src/bench/manifest.ts'
import { PROJECT_ROOT } from '../support/cli.ts'

export const VECTORS = join(PROJECT_ROOT, 'test/fixtures/benchmark')
export const BASELINE = 'reports/interop-sample-v1.benchmark-caf4c66b155e.json'
export const CURRENT = 'reports/interop-sample-v1.benchmark-401c7d1cde5f.json'
export const FAILING = 'reports/interop-sample-v2-bad.benchmark-98663cdcea16.json'

export const vector = (name: string) => readFileSync(join(VECTORS, name), 'utf8')

/** A manifest with one case, which expects one line of JSON from the program `run`. */
export function manifestJson({ runner = {}, scorer = {}, target = {}, benchCase = {}, ...rest }: any = {}) {
  return JSON.stringify({
    schemaVersion: 1,
    suite: { name: 'suite', revision: '1' },
    target: { name: 'target', revision: '1', files: ['run'], ...target },
    runner: { executable: 'run', warmup: 0, repeat: 1, ...runner },
    scorer: { version: 'dsh-benchmark-scorer/1', ...scorer },
    cases: [{ id: 'one', argv: [], expected: { stdoutJsonlLines: 1 }, ...benchCase }],
    ...rest,
  })
}

export const manifestOf = (overrides = {}) => parseManifest(manifestJson(overrides), 'm.json')

/** Gives `root` the program `run`. A shell starts many times faster than Node. */
export function withProgram(root: string, script = 'echo 1') {
  writeFileSync(join(root, 'run'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return root
}
