import type { Ajv } from 'ajv'
import { z } from 'zod'
import type { BootEvidence } from '../../harness/boot.ts'
import type { Control } from '../../harness/control.ts'
import type { OfferedTool } from '../../model/conversation.ts'
import type { Fault } from '../../record/findings.ts'

const TOOL_NAME = /^[\w-]{1,64}$/
let validator: Ajv | undefined

export function addedTools({ request, inventory }: BootEvidence, control: Control): OfferedTool[] {
  // What the model was sent comes last, and so wins.
  const byName = new Map([...(inventory?.tools ?? []), ...(request?.tools ?? [])].map((tool) => [tool.name, tool]))
  return [...byName.values()].filter(({ name }) => !control.tools.includes(name))
}

/** dsh passes a raw tool to the model unchecked, and the model's API then refuses every request. */
export async function toolFaults(evidence: BootEvidence, control: Control): Promise<Fault[]> {
  const faults: Fault[] = []
  for (const tool of addedTools(evidence, control)) {
    const problem = await schemaProblem(tool)
    if (problem !== undefined)
      faults.push({ code: 'tool-schema-invalid', message: `tool "${tool.name}": ${problem}`, cause: problem })
  }
  // Where built-in tools belong to a preset, the same name can be registered twice, and one wins in silence.
  const shadowed = evidence.inventory?.globalTools.filter(
    (name) => control.tools.includes(name) && !control.globalTools.includes(name),
  )
  for (const name of shadowed ?? []) {
    faults.push({
      code: 'name-clash',
      message: `tool "${name}" is also a built-in tool of the agent's preset, which hides it`,
      cause: `tool "${name}" is taken`,
    })
  }
  return faults
}

export async function schemaProblem({ name, parameters }: OfferedTool): Promise<string | undefined> {
  if (!TOOL_NAME.test(name)) return 'its name is not 1 to 64 letters, digits, "_" or "-"'
  const parsed = z.looseObject({ type: z.literal('object') }).safeParse(parameters)
  if (!parsed.success) return `its parameters are not a JSON Schema of type "object": ${JSON.stringify(parameters)}`
  // Loaded only when a plugin adds a tool, as it is slow to start.
  validator ??= new (await import('ajv')).Ajv({ strict: false })
  if (validator.validateSchema({ ...parsed.data, $schema: undefined }) === true) return undefined
  return validator.errorsText(validator.errors?.slice(0, 1), { dataVar: 'parameters' })
}
