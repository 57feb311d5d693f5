// What kind of problem kept a row from loading, read from the error's words.
import { z } from 'zod'
import type { LoadFailure } from './load-failures.ts'

export const rowProblemSchema = z.discriminatedUnion('kind', [
  /** `name` says what it is, as in `tool "bash"`. */
  z.object({ kind: z.literal('name-taken'), name: z.string(), holder: z.string().optional() }),
  z.object({
    kind: z.literal('module-missing'),
    what: z.enum(['own-file', 'harness-package', 'row-module', 'dependency']),
    name: z.string(),
  }),
  z.object({ kind: z.literal('export-missing'), module: z.string(), name: z.string(), isHarnessModule: z.boolean() }),
  z.object({
    kind: z.enum(['browser-half', 'not-injected', 'no-apply', 'config-invalid', 'tool-definition', 'syntax', 'other']),
  }),
])
export type RowProblem = z.infer<typeof rowProblemSchema>

const CLASH =
  /((?:[a-z]+ ){1,2}"[^"]+") (?:is already|has been) registered|duplicate ((?:[a-z]+ ){1,3}(?:"[^"]+"|id: \S+))/
const PLAIN_KINDS = [
  [/client-modules: |client bundles? not found/, 'browser-half'],
  [/without inject/, 'not-injected'],
  [/^invalid plugin/, 'no-apply'],
  [/^invalid config/, 'config-invalid'],
  [/unsupported JSON schema|must declare output/, 'tool-definition'],
] as const

export function rowProblemOf({ message, stack = '', phase }: LoadFailure): RowProblem {
  const [, taken, duplicate] = CLASH.exec(message) ?? []
  const takenName = taken ?? duplicate
  if (takenName) return { kind: 'name-taken', name: takenName, holder: /registered at <(.+?)>/.exec(message)?.[1] }
  const plain = PLAIN_KINDS.find(([pattern]) => pattern.test(message))?.[1]
  if (plain) return { kind: plain }
  if (/Cannot find (?:package|module) /.test(message)) return missingModule(message)
  const [, module, name] = /The requested module '(.+?)' does not provide an export named '(.+?)'/.exec(message) ?? []
  if (module && name) return { kind: 'export-missing', module, name, isHarnessModule: isHarnessModule(module) }
  return { kind: phase === 'import' && /^SyntaxError\b/m.test(stack) ? 'syntax' : 'other' }
}

const isHarnessModule = (name: string): boolean => name.startsWith('@deepseek-ai/')

function missingModule(message: string): RowProblem {
  const name = /Cannot find \w+ '(.+?)'/.exec(message)?.[1] ?? ''
  const missing = { kind: 'module-missing', name } as const
  if (/[\\/]node_modules[\\/]|^\./.test(name)) return { ...missing, what: 'own-file' }
  const byPackage = /imported from \S*[\\/]node_modules[\\/]/.test(message)
  if (byPackage && isHarnessModule(name)) return { ...missing, what: 'harness-package' }
  return { ...missing, what: byPackage || message.includes('Require stack') ? 'dependency' : 'row-module' }
}
