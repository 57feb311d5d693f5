import { distance } from 'fastest-levenshtein'
import { UsageError } from '../support/errors.ts'

/** What people type from habit, and what it is here. */
const HABITS = new Map([
  ['help', '--help'],
  ['version', '--version'],
  ['benchmark', 'bench'],
  ['drive', 'SPEC'],
  ['run', 'SPEC'],
  ['test', 'SPEC'],
])

/** A first word that is no command is an npm package, so a slip of the finger would run a stranger's code. */
export function refuseMistypedCommand(word: string | undefined, commands: readonly string[]): void {
  if (word === undefined || !/^[a-z\d-]+$/i.test(word)) return
  const typed = word.toLowerCase()
  const [nearest] = [...commands, 'help', 'version']
    .filter((command) => isClose(typed, command))
    .sort((a, b) => distance(typed, a) - distance(typed, b))
  const meant = HABITS.get(nearest ?? typed) ?? nearest
  if (meant === undefined) return
  throw new UsageError(
    `"${word}" is not a command; did you mean \`dsh-drive ${meant}\`?\n` +
      `To drive the npm package of that name write ${word}@latest, and for a folder ./${word}`,
  )
}

function isClose(typed: string, command: string): boolean {
  const letters = (text: string): string => text.split('').sort().join('')
  const slips = distance(typed, command)
  // Two swapped letters count as two slips, which is too many to allow in any short word.
  const allowed = Math.max(typed.length, command.length) >= 6 || letters(typed) === letters(command) ? 2 : 1
  return slips <= allowed || (typed.length >= 3 && command.startsWith(typed))
}
