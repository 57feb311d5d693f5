import { z } from 'zod'

// What the probe and the drive tell each other. The probe imports only the types, as it must load no library.

const rowNameSchema = z.object({ id: z.string().optional(), name: z.string() })

const liveRowSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** `absent` is an enabled row with no fiber: its module did not load. */
  state: z.enum(['active', 'disabled', 'pending', 'loading', 'failed', 'absent']),
  /** The services that a pending row waits for. */
  missing: z.array(z.string()),
  /** Those that fibers inside it wait for, which is normal for optional services. */
  nestedMissing: z.array(z.string()),
  /** When it first became active, in ms since the probe started. */
  activeAtMs: z.number().optional(),
  /** Of a row that mounts an MCP server. */
  server: z.object({ name: z.string(), isRemote: z.boolean() }).optional(),
})

const snapshotSchema = z.object({ rows: z.array(liveRowSchema), services: z.array(z.string()) })

/** One path from an error to a root cause: its messages, outermost first, and the innermost stack. */
const causeSchema = z.object({
  messages: z.array(z.string()),
  code: z.string().optional(),
  stack: z.string().optional(),
})

export const journalEntrySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('snapshot'), snapshot: snapshotSchema }),
  z.object({ type: z.literal('fiber-failed'), row: rowNameSchema.optional(), causes: z.array(causeSchema) }),
  z.object({
    type: z.literal('log'),
    isError: z.boolean(),
    /** Whether an installed package logged it, and not dsh on catching an error. */
    byPlugin: z.boolean(),
    row: rowNameSchema.optional(),
    causes: z.array(causeSchema),
  }),
  z.object({ type: z.literal('uncaught'), causes: z.array(causeSchema) }),
  z.object({ type: z.literal('event-type'), name: z.string() }),
  z.object({ type: z.literal('tool-result'), callId: z.string(), isError: z.boolean() }),
  z.object({ type: z.literal('tool-denied'), callId: z.string() }),
  /** The start of a row's MCP server. `env` holds only names. */
  z.object({
    type: z.literal('server-spawned'),
    row: z.string(),
    argv: z.array(z.string()),
    cwd: z.string(),
    env: z.array(z.string()),
  }),
  z.object({
    type: z.literal('server-lost'),
    row: z.string(),
    how: z.enum(['unstartable', 'ended', 'mute']),
    detail: z.string(),
  }),
  /** The process had nothing left to run, though nobody had asked it to exit. */
  z.object({ type: z.literal('drained') }),
  z.object({ type: z.literal('exit'), stack: z.string() }),
  /** What keeps the process alive after it was asked to exit. */
  z.object({ type: z.literal('lingering'), resources: z.array(z.string()) }),
])

const turnSchema = z.object({
  sessionId: z.string().optional(),
  /** dsh's reason for the turn's end, such as `completed`. Absent when no turn ran. */
  outcome: z.string().optional(),
  error: z.string().optional(),
})

const toolSchema = z.object({ name: z.coerce.string(), parameters: z.unknown().optional() })

export const ANSWERS = {
  settle: snapshotSchema,
  snapshot: snapshotSchema,
  awaitRunner: turnSchema,
  turn: turnSchema,
  /** `tools` are those of the turn's agent, `globalTools` those that belong to no agent. */
  inventory: z.object({ tools: z.array(toolSchema), globalTools: z.array(z.string()), commands: z.array(z.string()) }),
  command: z.object({ isError: z.boolean(), text: z.string() }).nullable(),
  page: z.object({ clientModules: z.array(z.object({ id: z.string(), url: z.string() })) }),
  unload: z.object({ hung: z.array(z.string()), errors: z.array(causeSchema), globalTools: z.array(z.string()) }),
  reload: z.object({
    errors: z.array(causeSchema),
    snapshot: snapshotSchema,
    strayEffects: z.array(z.string()),
    durationMs: z.number(),
  }),
  post: z.object({ error: causeSchema.optional() }),
  readSession: z.object({ error: z.string().optional() }),
  exit: z.null(),
}

/** Limits on all the turns of a boot. Once one is passed, the running turn is cancelled. */
export interface Budget {
  maxSteps?: number
  maxTokens?: number
}

export interface Requests {
  /** Waits until dsh has finished starting. */
  settle: null
  snapshot: null
  /** Waits for the headless runner to finish its task. */
  awaitRunner: null
  /** Sends a message to the last turn's agent, or to a new one. `approve` answers what dsh would ask its user. */
  turn: { text: string; approve: boolean; llm?: { provider: string; model: string }; budget?: Budget }
  inventory: null
  command: { line: string }
  page: null
  unload: { rows: RowName[] }
  reload: null
  /** Sends a request with the `fetch` that dsh uses. Any response will do. */
  post: { url: string }
  readSession: { id: string }
  exit: null
}

export type Operation = keyof Requests
export type Answer<Name extends Operation> = z.infer<(typeof ANSWERS)[Name]>
export type JournalEntry = z.infer<typeof journalEntrySchema>
export type Cause = z.infer<typeof causeSchema>
export type RowName = z.infer<typeof rowNameSchema>
export type LiveRow = z.infer<typeof liveRowSchema>
export type Snapshot = z.infer<typeof snapshotSchema>
export type Turn = z.infer<typeof turnSchema>

export interface ProbeConfig {
  journal: string
  port: number
  /** The service that the headless runner is made to wait for, so that its exit is ours to release. */
  gate: string
  /** The service that MCP rows are made to wait for, so that no server starts unseen. */
  serverGate: string
  serverIdleMs: number
}
