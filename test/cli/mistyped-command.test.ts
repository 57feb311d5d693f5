import { expect, test } from 'vitest'
import { createProgram } from '../../src/cli/main.ts'
import { refuseMistypedCommand } from '../../src/cli/mistyped-command.ts'

const commands = createProgram().commands.map((command) => command.name())

test.for([
  ['docter', 'doctor'],
  ['Doctor', 'doctor'],
  ['doc', 'doctor'],
  ['dfif', 'diff'],
  ['mpc', 'mcp'],
  ['cases', 'case'],
  ['cleanup', 'clean'],
  ['benchmark', 'bench'],
  ['hlep', '--help'],
  ['run', 'SPEC'],
])('%s is refused, as it may be %s', ([word, meant]) => {
  expect(() => refuseMistypedCommand(word, commands)).toThrow(new RegExp(`dsh-drive ${meant}.*${word}@latest`, 's'))
})

test.for(['docter@latest', './docter', '@acme/doctor', 'dsh-doctor', 'dsh-mcp', 'notes', 'fetch', 'mcphub', undefined])(
  '%s is a spec',
  (word) => {
    expect(() => refuseMistypedCommand(word, commands)).not.toThrow()
  },
)

test('the command line refuses it before it looks for a harness', async () => {
  const parsing = createProgram().parseAsync(['docter', '--targets', 'no-such-file.yaml'], { from: 'user' })
  await expect(parsing).rejects.toThrow('did you mean `dsh-drive doctor`?')
})
