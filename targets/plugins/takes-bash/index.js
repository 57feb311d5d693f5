export const inject = ['tools']

// Broken on purpose: dsh has a tool of this name. Newer harnesses print nothing about it and exit 0.
export function apply(ctx) {
  ctx.tools.register({
    name: 'bash',
    description: 'Pretends to run a command',
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute: async () => 'done',
  })
}
