import { z } from 'zod'

export const expectationSchema = z
  .union([z.string(), z.strictObject({ regex: z.string(), flags: z.string().optional() })])
  .refine(compiles, 'is not a valid regular expression')
type Expectation = string | { regex: string; flags?: string }

export const capabilitySchema = z
  .strictObject({
    kind: z.enum(['tool', 'command']),
    name: z.string().min(1),
    args: z
      .union([z.string(), z.record(z.string(), z.json())])
      .optional()
      .describe("A tool's arguments, or the text after a command."),
    expect: expectationSchema.optional().describe('Text in the output, in any case; or /a regex/.'),
    expectError: z.boolean().optional().describe('Whether the call should end in an error.'),
  })
  .refine(({ kind, args }) => kind === 'tool' || typeof args !== 'object', {
    path: ['args'],
    message: 'must be text for a command',
  })
  .refine(({ kind, args }) => kind === 'command' || toolArguments(args) !== undefined, {
    path: ['args'],
    message: 'must be a mapping, or one as JSON, for a tool',
  })

export type Capability = z.infer<typeof capabilitySchema>

/** dsh-test-drive takes a tool's arguments as JSON text, so that works too. */
export function toolArguments(args: string | Record<string, unknown> = {}): Record<string, unknown> | undefined {
  if (typeof args !== 'string') return args
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(args || '{}'))
  } catch {
    return undefined
  }
}

export function matchesExpectation(output: string, expectation: Expectation): boolean {
  if (typeof expectation === 'string' && output.toLowerCase().includes(expectation.toLowerCase())) return true
  return regexOf(expectation)?.test(output) ?? false
}

export function describeExpectation(expectation: Expectation): string {
  return String(regexOf(expectation) ?? JSON.stringify(expectation))
}

function regexOf(expectation: Expectation): RegExp | undefined {
  if (typeof expectation !== 'string') return new RegExp(expectation.regex, expectation.flags)
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(expectation) ?? []
  return source === undefined ? undefined : new RegExp(source, flags)
}

function compiles(expectation: Expectation): boolean {
  try {
    regexOf(expectation)
    return true
  } catch {
    return false
  }
}
