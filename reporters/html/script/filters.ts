/// <reference lib="dom" />
import type { PageCell, PageLine, PageList } from '../page-data.ts'
import type { Address } from './address.ts'
import type { Dom } from './dom.ts'

export interface FilterForm {
  /** Sets the form from the address. Returns the lines that match, unless the filters are as they were. */
  update: () => PageLine[] | undefined
  /** Whether the address names a cause or a harness that this run does not have. */
  problem: () => string | undefined
}

export function filterForm({ byId, make }: Dom, address: Address, { columns, causes, lines }: PageList): FilterForm {
  const form = byId<HTMLFormElement>('filters')
  const search = byId<HTMLInputElement>('search')
  const [dsh, cause] = [byId<HTMLSelectElement>('dsh'), byId<HTMLSelectElement>('cause')]
  const boxes = [...form.querySelectorAll<HTMLInputElement>('[type=checkbox]')]
  const NO_FILTER = { search: '', dsh: '', cause: '', verdict: '', worse: '' }
  let applied: string | undefined

  for (const { key, title } of columns) dsh.append(make('option', { value: key }, title))
  for (const { key, text } of causes) cause.append(make('option', { value: key }, text))

  form.addEventListener('input', ({ target }) => {
    const checked = (name: string): string[] =>
      boxes.flatMap((it) => (it.name === name && it.checked ? [it.value] : []))
    const chosen = { search: search.value, dsh: dsh.value, cause: cause.value }
    // Back undoes a search as a whole, and not letter by letter.
    const replace = target === search && address.get('search') !== ''
    address.go(address.with({ ...chosen, verdict: checked('verdict'), worse: checked('worse') }), { replace })
  })
  byId('clear').addEventListener('click', () => {
    address.go(address.with(NO_FILTER))
    search.focus()
  })

  function matching(verdicts: string[], onlyWorse: boolean): PageLine[] {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean)
    const [column, causeIndex] = [dsh.selectedIndex - 1, cause.selectedIndex - 1]
    const hasWords = ({ name, spec, tested }: PageLine, { codes, summary, ...cell }: PageCell): boolean => {
      const text = [name, spec, tested, ...codes, summary, causes[cell.cause ?? -1]?.text.replace(/^.*?: /, '')]
      const whole = text.join(' ').toLowerCase()
      return words.every((word) => whole.includes(word))
    }
    const fits = (line: PageLine, cell: PageCell, index: number): boolean =>
      (verdicts.length === 0 || verdicts.includes(cell.verdict)) &&
      (!onlyWorse || cell.worse !== undefined) &&
      (column < 0 || index === column) &&
      (causeIndex < 0 || (onlyWorse ? cell.worse : cell.cause) === causeIndex) &&
      (words.length === 0 || hasWords(line, cell))
    return lines.filter((line) => line.cells.some((cell, index) => cell && fits(line, cell, index)))
  }

  function update(): PageLine[] | undefined {
    const verdicts = address.getAll('verdict')
    const onlyWorse = address.get('worse') !== ''
    const wanted = address.with({ plugin: '', on: '', shot: '' })
    if (wanted === applied) return undefined
    applied = wanted
    // Setting it anew would end a composition, as of Chinese.
    if (search.value !== address.get('search')) search.value = address.get('search')
    dsh.selectedIndex = columns.findIndex(({ key }) => key === address.get('dsh')) + 1
    cause.selectedIndex = causes.findIndex(({ key }) => key === address.get('cause')) + 1
    for (const box of boxes) {
      const isVerdict = box.name === 'verdict'
      box.checked = isVerdict ? verdicts.includes(box.value) : onlyWorse
      // As many as the list has with this chip, and the other kinds of filter as they are.
      const { length } = isVerdict ? matching([box.value], onlyWorse) : matching(verdicts, true)
      box.nextElementSibling?.replaceChildren(String(length))
    }
    byId('clear').hidden = wanted === '#'
    return matching(verdicts, onlyWorse)
  }

  return {
    update,
    problem() {
      if (cause.value !== address.get('cause')) return 'No target has the cause in this link any more.'
      return dsh.value === address.get('dsh') ? undefined : `This run has no dsh ${address.get('dsh')}.`
    },
  }
}
