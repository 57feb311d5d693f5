// What a name says about its value.

/** `certain`: a password or an API key. `likely`: a token, which may be a parser's. `possible`: any other key. */
export type Suspicion = 'certain' | 'likely' | 'possible'

const CERTAIN =
  /(?:pass_?(?:word|wd|phrase)|secret|(?:api|access|private|secret|license)_?key|access_key_id|(?:api|access|auth|refresh|bot)_?token)$/
/** In a variable's name these words have one meaning. */
const CERTAIN_VARIABLE = /^[A-Z\d_]+_(?:TOKEN|PASS|PWD|PAT)$|^TOKEN$/
const LIKELY = /(?:^|_)(?:token|pass|pwd|pat|auth|authorization|cookie|credentials?)$/
const POSSIBLE = /(?:^|_)(?:key|sig|signature)$/

/** The parts of `camelCase`, `snake_case` and the like. A run of digits is a part of its own. */
export const partsOf = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []

export function suspicionOf(name: string): Suspicion | undefined {
  // The shell's working folder.
  if (name === 'PWD') return undefined
  const parts = partsOf(name).filter((part) => !/^\d/.test(part))
  const words = parts.join('_').toLowerCase()
  if (CERTAIN.test(words) || CERTAIN_VARIABLE.test(name)) return 'certain'
  if (LIKELY.test(words) || /^[A-Z\d_]+_KEY$/.test(name)) return 'likely'
  return POSSIBLE.test(words) ? 'possible' : undefined
}
