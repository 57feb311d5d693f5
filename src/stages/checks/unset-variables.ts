import type { BootEvidence } from '../../harness/boot.ts'
import { isSameRow, rowLabel, type Row } from '../../harness/dump.ts'
import { loadFailures } from '../../harness/load-failures.ts'
import type { Fault } from '../../record/findings.ts'
import { mapStrings } from '../../redact/redact.ts'
import { listed } from '../../support/wording.ts'
import type { Attempt } from '../attempt.ts'
import { variablesIn } from './script-variables.ts'

const CANARY = 'dsh-drive-canary'

/** Canaries get a boot of their own: a server that took one for its key would behave differently. */
export async function bootWithCanaries(names: string[], attempt: Attempt): Promise<BootEvidence> {
  return (await attempt.boot({ variables: Object.fromEntries(names.map((name) => [name, CANARY])) })).evidence
}

/**
 * The rows whose config dsh refuses only because a `!!js` in it reads a variable that is not set. dsh's own message
 * never names that variable, and the needs-config review goes by names.
 */
export async function unsetVariables(evidence: BootEvidence, attempt: Attempt): Promise<Fault[]> {
  const environment = attempt.sandbox.environment()
  const suspects = [...attempt.tree.ownRows, ...attempt.tree.patchedRows]
    .filter((row) => isRefused(row, evidence))
    .map((row) => ({ row, names: variablesOfConfig(row).filter((name) => environment[name] === undefined) }))
    .filter(({ names }) => names.length > 0)
  if (suspects.length === 0) return []
  const again = await bootWithCanaries(
    suspects.flatMap(({ names }) => names),
    attempt,
  )
  return suspects
    .filter(({ row }) => !isRefused(row, again))
    .map(({ row, names }) => ({
      code: 'apply-failed',
      message: `row ${rowLabel(row)}: its config is invalid without ${listed(names.map((name) => `process.env.${name}`))}`,
      cause: 'its config reads a variable that is not set',
      fix: `Set the variable, or give it a fallback, as in \`!!js process.env.${names[0]} ?? ''\`.`,
    }))
}

const isRefused = (row: Row, evidence: BootEvidence): boolean =>
  loadFailures(evidence).some((it) => it.row && isSameRow(row, it.row) && it.message.startsWith('invalid config'))

function variablesOfConfig({ config }: Row): string[] {
  const texts: string[] = []
  mapStrings(config, (text) => {
    texts.push(text)
    return text
  })
  // A variable with a fallback is never the cause.
  return variablesIn(texts.join('\n').replaceAll(/process\.env\.\w+ *(?:\?\?|\|\|)(?! *process\.env)/g, ''))
}
