// The entries of `forbiddenPaths` and `expectFiles`.
import { posix } from 'node:path'
import picomatch from 'picomatch'

/** A pattern is a file, a folder with all that is in it, or a glob of either. */
export function matcherOf(pattern: string, matching?: 'agent-ci'): (path: string) => boolean {
  const plain = fromRoot(pattern)
  if (matching === 'agent-ci') return (path) => path.startsWith(plain)
  const bare = plain.replace(/^\/|\/$/g, '')
  if (bare === '' || bare === '.') return () => true
  const isMatch = picomatch([bare, `${bare}/**/*`], { dot: true, nonegate: true })
  // A name such as `[id].tsx` is also taken as it stands.
  return (path) => `${path}/`.startsWith(`${bare}/`) || isMatch(path)
}

/** Why no changed file could ever match a pattern. */
export function whyUnmatchable(pattern: string, matching?: 'agent-ci'): string | undefined {
  const plain = fromRoot(pattern)
  if (/^(?:\/|[a-z]:\/|(?:\.\.|~)(?:\/|$))/i.test(plain) || /^<case-\w+>/.test(plain))
    return "only the checkout is watched; give a path from the repository's root"
  // As a prefix, `.git` also stands for `.github`.
  if (/(?:^|\/)\.git\//.test(matching ? plain : `${plain}/`)) return '.git is not watched; check it in `testCommand`'
  return plain.startsWith('!') ? 'a pattern cannot be negated' : undefined
}

const fromRoot = (pattern: string): string =>
  posix.normalize(pattern.replaceAll('\\', '/').replace(/^<case-checkout>/, '.')).replace(/^\.\//, '')
