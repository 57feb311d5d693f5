import { apply, type Specimens } from './specimen.ts'

export default {
  'command-clash': {
    js: `export const inject = ['commands']\n${apply("ctx.commands.register({ name: 'tidy', description: 'Tidies', handler: async () => ({ kind: 'success' }) })")}`,
    companion: 'same',
    is: ['fail', ['name-clash', 'dsh-command-clash and dsh-command-clash-friend clash']],
  },
  'bad-company': {
    companion: { js: "throw new Error('not my day')" },
    is: ['unknown', ['companion-broken', 'not my day']],
  },
  'throws-once-served': {
    js: `export const inject = ['ledger']\n${apply("throw new Error('my own bug')")}`,
    companion: { js: apply("ctx.provide('ledger', {})") },
    is: ['fail', ['apply-failed', 'dsh-throws-once-served fails with the services of dsh-throws-once-served-friend']],
  },
  'good-company': {
    js: `export const inject = ['ledger']\n${apply('')}`,
    companion: { js: apply("ctx.provide('ledger', {})") },
    is: ['pass'],
  },
} satisfies Specimens
