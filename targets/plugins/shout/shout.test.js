import { expect, test } from 'dsh-drive/vitest'

test('shout repeats text in capitals', async ({ dsh }) => {
  expect(await dsh.tool('shout', { text: 'hi' })).toAnswer('HI')
})

test('shout needs its text', async ({ dsh }) => {
  expect(await dsh.tool('shout', {})).toFail('invalid arguments')
})

test('/greet greets', async ({ dsh }) => {
  expect(await dsh.command('/greet you')).toAnswer('hello you')
})

test('the model is offered shout, and gets its answer', async ({ dsh }) => {
  const turn = await dsh.turn('Shout hi', [{ call: 'shout', args: { text: 'hi' } }, { say: 'Done' }])
  expect(turn).toHaveCalled('shout')
  expect(turn.requests[0].tools.map(({ name }) => name)).toContain('shout')
  expect(turn.requests[1].results).toEqual([{ text: 'HI', isError: false }])
})
