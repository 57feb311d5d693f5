// Finds the folders of the machine in a text, for output that is going to be published.
import type { Span } from './secret-shapes.ts'

/** By each spelling of a folder's path, what is shown in its place. */
export type FolderLabels = Record<string, string>

/**
 * A name as short as /app or /tmp is also a route, a command, or the middle of another path. It counts only where a
 * path starts, and goes on. `path:/app` is the subfolder in a git spec.
 */
const SHORT = /^\/[^/]*$/
const PATH_START = String.raw`(?:(?<![\w.~*/-]|<[\w-]{1,20}>|[#&:]path:)|(?<=\s-[IL]|\\n))`
const NAME_END = String.raw`(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])`
/** pnpm wraps a long path at any character, and we join such lines with a space. */
const WRAP = String.raw`(?:\s[\s│]{0,12})?`

interface Finder {
  /** With a group for each label. */
  pattern: RegExp
  labels: string[]
}

/** All the drives of a run share one set of labels. */
const finders = new WeakMap<FolderLabels, Finder>()

export function folderSpans(text: string, folders: FolderLabels): { span: Span; label: string }[] {
  const finder = finders.get(folders) ?? finderOf(folders)
  finders.set(folders, finder)
  if (!/[\\/]/.test(text)) return []
  return [...text.matchAll(finder.pattern)].flatMap((match) => {
    const label = finder.labels.find((_, index) => match[index + 1] !== undefined)
    return label === undefined ? [] : [{ span: [match.index, match.index + match[0].length], label }]
  })
}

function finderOf(folders: FolderLabels): Finder {
  const innermostFirst = Object.entries(folders).sort(([a], [b]) => b.length - a.length)
  const choices = innermostFirst.map(([path]) => {
    const characters = Array.from(path, (character) => character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&'))
    return SHORT.test(path) ? `${PATH_START}(${characters.join('')})(?=/)` : `(${characters.join(WRAP)})${NAME_END}`
  })
  // The look at the first character spares most places of a text all the choices.
  const firsts = [...new Set(innermostFirst.map(([path]) => `\\u{${path.codePointAt(0)?.toString(16)}}`))].join('')
  return {
    pattern: new RegExp(`(?=[${firsts}])(?:${choices.join('|')})`, 'gu'),
    labels: innermostFirst.map(([, label]) => label),
  }
}
