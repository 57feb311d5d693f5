import { defineTool } from '@deepseek-ai/dsh-tools'

export const inject = ['tools', 'commands']

export function apply(ctx) {
  ctx.tools.register(
    defineTool({
      name: 'shout',
      description: 'Repeats text in capitals',
      parameters: { text: { type: 'string', required: true } },
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async ({ text }) => text.toUpperCase(),
    }),
  )
  ctx.commands.register({
    name: 'greet',
    description: 'Greets someone',
    input: { hint: 'name' },
    handler: async ({ rawInput }) => ({ kind: 'success', text: `hello ${rawInput.trim()}` }),
  })
}
