// Broken on purpose: the callback throws, yet the row stays active and dsh prints nothing.
export function apply(ctx) {
  ctx.inject(['tools'], ({ tools }) => tools.add({ name: 'late' }))
}
