import { isDeepStrictEqual } from 'node:util'
import { repeatedRows } from '../../harness/patch-file/edit.ts'
import { parsePatchFile, type Entry, type PatchFile } from '../../harness/patch-file/parse.ts'
import type { Fault } from '../../record/findings.ts'
import { listed } from '../../support/wording.ts'

/** A patch file as people keep one. Its rows are disabled, so that they change no boot. */
export const NEIGHBOURS = `# My own settings. Please keep this comment.
- insert:
    # Notes are off for now.
    - id: neighbour-notes
      name: '@deepseek-ai/dsh-mcp-client'
      disabled: true # until the server is fixed
      config:
        serverName: "neighbour_notes"
        transport: stdio
        command: notes-server
        args: [--port, '8080']
        env:
          NOTES_HOME: !!js process.env.HOME

# 日历, the calendar
- insert:
    - { id: neighbour-calendar, name: neighbour-calendar, disabled: true }
`

const NEIGHBOUR_ENTRIES = parsePatchFile('', NEIGHBOURS).entries
const COMMENTS = NEIGHBOURS.match(/#.*/g) ?? []

export const isNeighbour = ({ id }: { id?: string }): boolean => NEIGHBOUR_ENTRIES.some((it) => it.id === id)

/** The worst thing that has become of the neighbours. A file that does not parse is for dsh to judge. */
export function neighbourFaults(text: string, when: string): Fault[] {
  const now = parsed(text)?.entries.filter(isNeighbour)
  if (!now) return []
  const damaged = (what: string): Fault[] => [{ code: 'patch-damaged', message: `${when} ${what}` }]
  const lost = NEIGHBOUR_ENTRIES.filter(({ id }) => !now.some((it) => it.id === id))
  if (lost.length > 0) return damaged(`loses other entries of the patch file: ${idsOf(lost)}`)
  const changed = NEIGHBOUR_ENTRIES.filter(({ value }) => !now.some((it) => isDeepStrictEqual(it.value, value)))
  if (changed.length > 0) return damaged(`changes other entries of the patch file: ${idsOf(changed)}`)
  if (idsOf(now) !== idsOf(NEIGHBOUR_ENTRIES)) return damaged(`reorders other entries of the patch file: ${idsOf(now)}`)

  const lostComments = COMMENTS.filter((comment) => !text.includes(comment))
  if (lostComments.length > 0)
    return [
      {
        code: 'patch-reformatted',
        message: `${when} loses comments of the patch file: ${listed(lostComments, 2)}`,
        cause: 'it loses comments',
      },
    ]
  const lines = text.split('\n')
  let from = 0
  const rewritten = NEIGHBOURS.trimEnd()
    .split('\n')
    .find((line) => (from = lines.indexOf(line, from) + 1) === 0)
  if (rewritten === undefined) return []
  const what = rewritten === '' ? 'a blank line' : `the line \`${rewritten.trim()}\``
  return [
    {
      code: 'patch-reformatted',
      message: `${when} rewrites or moves ${what} of the patch file`,
      cause: 'it reformats other entries',
    },
  ]
}

export function duplicationFaults(once: string, twice: string): Fault[] {
  const [before, after] = [parsed(once), parsed(twice)]
  if (!before || !after || after.entries.length <= before.entries.length) return []
  const repeated = repeatedRows(after)
  const added = idsOf(repeated.length > 0 ? repeated : after.entries.slice(before.entries.length))
  return [
    {
      code: 'patch-duplicated',
      message: `installing again adds ${added} a second time`,
      cause: 'installing again duplicates its entry',
    },
  ]
}

export function leftoverFaults(text: string): Fault[] {
  const left = parsed(text)?.entries.filter((entry) => !isNeighbour(entry)) ?? []
  const fix = 'Have the uninstaller remove every entry that the installer adds.'
  return left.length > 0
    ? [{ code: 'uninstall-failed', message: `the uninstaller leaves ${idsOf(left)} in the patch file`, fix }]
    : []
}

const idsOf = (entries: Entry[]): string => listed(entries.map(({ id, kind }) => id ?? `a ${kind} with no id`))

function parsed(text: string): PatchFile | undefined {
  try {
    return parsePatchFile('', text)
  } catch {
    return undefined
  }
}
