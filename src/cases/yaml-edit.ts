import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml'
import { z } from 'zod'
import { UsageError } from '../support/errors.ts'
import { parseYaml } from '../targets/yaml-file.ts'

export type Path = (string | number)[]

export interface Edit {
  path: Path
  /** With none, the key is removed. */
  value: unknown
}

const PRINTING = { lineWidth: 0, flowCollectionPadding: false }

/** Changes values in the text of a YAML mapping. Comments stay, and so does every byte of the other top-level keys. */
export function editYaml(file: string, text: string, edits: Edit[]): string {
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : ''
  const original = text
    .slice(bom.length)
    .replaceAll(/\r\n?/g, '\n')
    .replace(/(?<!\n)$/, '\n')
  const { document } = parseYaml(file, original, z.unknown())
  const before = partsOf(document.toString(PRINTING))
  for (const { path, value } of edits) {
    const nodes = path.map((_, index) => document.getIn(path.slice(0, index + 1), true))
    const isPlain = (node: unknown): boolean => node === undefined || isMap(node) || isSeq(node) || isEmpty(node)
    if (nodes.some((node) => isNode(node) && node.anchor) || !nodes.slice(0, -1).every(isPlain))
      throw new UsageError(
        `${path.join('.')} is shared through a YAML anchor, or is in no mapping; edit ${file} itself`,
      )
    if (value === undefined) remove(document, path)
    else set(document, path, value)
  }
  // The library prints in its own style, so its print is used only for the parts that it would now print otherwise.
  const written = partsOf(original)
  const parts = [...partsOf(document.toString(PRINTING))].map(([key, printed]) =>
    printed === before.get(key) ? (written.get(key) ?? printed) : printed,
  )
  return bom + parts.join('').replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n')
}

const isEmpty = (node: unknown): boolean => isScalar(node) && node.value === null

/** A node holds its comments and its style, so each is kept where it can be. */
function set(document: Document, path: Path, value: unknown): void {
  const node = document.getIn(path, true)
  const parent = document.getIn(path.slice(0, -1), true)
  if (isScalar(node) && !Array.isArray(value)) node.value = value
  else if (isSeq(node) && Array.isArray(value)) {
    const items = new Map(node.items.map((item) => [isScalar(item) ? item.value : item, item]))
    node.items = value.map((it: unknown) => items.get(it) ?? document.createNode(it))
  } else {
    if (isScalar(parent)) replace(document, path.slice(0, -1), {})
    replace(document, path, value)
  }
}

function replace(document: Document, path: Path, value: unknown): void {
  const old = document.getIn(path, true)
  const commentBefore = isNode(old) ? joined(old.commentBefore, old.comment) : undefined
  document.setIn(path, Object.assign(document.createNode(value), { commentBefore }))
}

/** Also removes a mapping that this leaves empty. A comment above a key may be about more than that key, and stays. */
function remove(document: Document, path: Path, inner?: string): void {
  const above = path.slice(0, -1)
  const map = document.getIn(above, true)
  if (!isMap(map)) return
  const index = map.items.findIndex(({ key }) => (isScalar(key) ? key.value : key) === path.at(-1))
  if (index === -1) return
  const key = map.items.splice(index, 1)[0]?.key
  const comment = joined(isNode(key) ? key.commentBefore : undefined, inner)
  if (map.items.length === 0 && above.length > 0)
    return remove(document, above, joined(map.commentBefore, comment, map.comment))
  const next = map.items[index]?.key
  if (isNode(next)) next.commentBefore = joined(comment, next.commentBefore)
  else map.comment = joined(comment, map.comment)
}

const joined = (...comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined

/** The text of each top-level key, up to the next, after what stands before the first. JSON and the like stay whole. */
function partsOf(text: string): Map<string, string> {
  const { contents } = parseDocument(text, { uniqueKeys: false })
  const keys = isMap(contents) && !contents.flow ? contents.items.map(({ key }) => key) : []
  const isAtMargin = keys.every(({ range: [start] }) => start === 0 || text[start - 1] === '\n')
  if (keys.length === 0 || !isAtMargin) return new Map([['whole', text]])
  const cuts = [
    { name: 'head', start: 0 },
    ...keys.map((key) => ({ name: `key ${JSON.stringify(key)}`, start: key.range[0] })),
  ]
  return new Map(cuts.map(({ name, start }, index) => [name, text.slice(start, cuts[index + 1]?.start)]))
}
