import { existsSync } from 'node:fs'
import { createTwoFilesPatch } from 'diff'
import { printedError } from '../harness/load-failures.ts'
import { failureKindOf } from '../harness/pnpm-output.ts'
import { readText } from '../support/files.ts'
import type { Fault } from '../record/findings.ts'
import { describeEnding, type ProcessResult } from '../sandbox/process.ts'
import type { Integration } from '../targets/spec.ts'
import { MAX_YAML_BYTES } from '../targets/yaml-file.ts'
import type { Attempt } from './attempt.ts'
import { duplicationFaults, leftoverFaults, NEIGHBOURS, neighbourFaults } from './checks/installer-faults.ts'
import type { Outcome } from './stage.ts'

type Installer = Extract<Integration, { type: 'installer' }>

/** Installs twice, into a patch file that holds other people's entries. */
export async function runInstaller({ install, cwd }: Installer, file: string, attempt: Attempt): Promise<Outcome> {
  await attempt.sandbox.write(file, NEIGHBOURS)
  const texts = [NEIGHBOURS]
  const process = { exitCode: 0 as number | null, output: '' }
  for (const which of ['the installer', 'run a second time, the installer']) {
    const result = await run(install, cwd, attempt.job.settings.installTimeoutMs, attempt)
    process.output += result.output
    texts.push(await textOf(file))
    if (result.exitCode === 0) continue
    // Refusing to install twice is one way of not duplicating.
    if (texts.length === 3 && texts[1] === texts[2] && !result.timedOut) break
    process.exitCode = result.exitCode
    const isNetwork = failureKindOf(result.output) === 'network'
    const code = result.spawnError ? 'bad-spec' : isNetwork ? 'network' : 'install-failed'
    const fix = code === 'install-failed' ? 'Make the installer succeed; the output shows where it stops.' : undefined
    return { faults: [{ code, message: `${which} ${failureOf(result)}`, fix }], process, blocks: true }
  }
  const [, once = '', twice = ''] = texts
  const faults = [...neighbourFaults(twice, 'installing'), ...duplicationFaults(once, twice)]
  return withDiffs(faults, process, { 'first install': [NEIGHBOURS, once], 'second install': [once, twice] })
}

export async function runUninstaller({ uninstall, cwd }: Installer, file: string, attempt: Attempt): Promise<Outcome> {
  const before = await textOf(file)
  const result = await run(uninstall, cwd, attempt.job.settings.uninstallTimeoutMs, attempt)
  if (result.exitCode !== 0) {
    const fix = 'Make the uninstaller succeed; the output shows where it stops.'
    return {
      faults: [{ code: 'uninstall-failed', message: `the uninstaller ${failureOf(result)}`, fix }],
      process: result,
    }
  }
  const after = await textOf(file)
  // What the install already did to the neighbours is reported there.
  const known = neighbourFaults(before, 'uninstalling').map(({ message }) => message)
  const faults = [
    ...neighbourFaults(after, 'uninstalling').filter(({ message }) => !known.includes(message)),
    ...leftoverFaults(after),
  ]
  return withDiffs(faults, result, { 'install and uninstall': [NEIGHBOURS, after] })
}

const run = (
  argv: string[],
  cwd: string | undefined,
  timeoutMs: number,
  { sandbox }: Attempt,
): Promise<ProcessResult> => sandbox.run(argv, { cwd: cwd ?? sandbox.workspace, timeoutMs })

const textOf = async (file: string): Promise<string> => (existsSync(file) ? readText(file, MAX_YAML_BYTES) : '')

function failureOf(result: ProcessResult): string {
  return [describeEnding(result), printedError(result.stderr || result.stdout)].filter(Boolean).join(': ')
}

/** The diffs end the stage's output, so that they are in the record and in the failing test. */
function withDiffs(
  faults: Fault[],
  process: NonNullable<Outcome['process']>,
  changes: Record<string, [string, string]>,
): Outcome {
  const diffs = Object.entries(changes).flatMap(([label, [before, after]]) =>
    before === after
      ? []
      : (createTwoFilesPatch('cordis.patch.yml', 'cordis.patch.yml', before, after, 'before', `after the ${label}`, {
          timeout: 5000,
        }) ?? []),
  )
  return { faults, process: { exitCode: process.exitCode, output: [process.output, ...diffs].join('\n') } }
}
