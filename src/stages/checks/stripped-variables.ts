import type { BootEvidence } from '../../harness/boot.ts'
import type { JournalEntry } from '../../harness/probe/protocol.ts'
import type { Fault } from '../../record/findings.ts'
import { listed } from '../../support/wording.ts'
import type { Attempt } from '../attempt.ts'
import { variablesReadBy } from './script-variables.ts'
import { bootWithCanaries } from './unset-variables.ts'

type Spawn = Omit<Extract<JournalEntry, { type: 'server-spawned' }>, 'type'>

/** Worth a canary. Whether dsh strips a name is observed, never assumed. */
const CREDENTIAL_SHAPED = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i

/** The first start of each MCP server of the plugin's own rows. */
export function spawnsOf({ journal }: BootEvidence, { tree }: Attempt): Spawn[] {
  const spawns = journal.flatMap((entry) => (entry.type === 'server-spawned' ? [entry] : []))
  // A row with no id gets a random one, which no dump shows.
  const isOwn = ({ row }: Spawn): boolean =>
    tree.ownRows.some(({ id }) => id === row) || !tree.rows.some(({ id }) => id === row)
  return [...Map.groupBy(spawns.filter(isOwn), ({ row }) => row).values()].flatMap(([first]) =>
    first ? [{ row: first.row, argv: first.argv, cwd: first.cwd, env: first.env }] : [],
  )
}

/** The variables that dsh has, that a server wants, and that do not arrive. */
export async function strippedVariables(evidence: BootEvidence, attempt: Attempt): Promise<Fault[]> {
  const spawns = spawnsOf(evidence, attempt)
  if (spawns.length === 0) return []
  const { forwardEnv, requiresEnv } = attempt.job.settings
  const environment = attempt.sandbox.environment()
  // The model's key is forwarded for dsh, not for the server.
  const declared = [...requiresEnv, ...forwardEnv.filter((name) => name !== 'DEEPSEEK_API_KEY')]
  const read = await Promise.all(
    spawns.map(async ({ argv, cwd }) =>
      (await variablesReadBy(argv, cwd)).filter(
        (name) => environment[name] !== undefined || CREDENTIAL_SHAPED.test(name),
      ),
    ),
  )

  const unset = [...declared, ...read.flat()].filter((name) => environment[name] === undefined)
  const again = unset.length > 0 ? spawnsOf(await bootWithCanaries(unset, attempt), attempt) : spawns
  const arrivedSomewhere = again.flatMap(({ env }) => env)

  return spawns.flatMap(({ row }, index): Fault[] => {
    const arrived = (again.find((it) => it.row === row) ?? again[index])?.env
    const wanted = new Set([...(read[index] ?? []), ...declared.filter((name) => !arrivedSomewhere.includes(name))])
    const stripped = arrived ? [...wanted].filter((name) => !arrived.includes(name)) : []
    return [...Map.groupBy(stripped, (name) => requiresEnv.includes(name))].map(([isRequired, names]) => ({
      code: 'env-stripped',
      severity: isRequired ? 'error' : undefined,
      message: `dsh strips ${listed(names)} before it starts the MCP server of row ${row}`,
      cause: 'dsh strips a variable that its MCP server wants',
      fix: `Pass the value in the server's argv, in a file, or under the row's \`env\`, as in \`${names[0]}: !!js process.env.${names[0]} ?? ''\`.`,
    }))
  })
}
