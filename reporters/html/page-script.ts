/// <reference lib="dom" />
import type { PageCell, PageDetails, PageList } from './page-data.ts'

/** Runs in the browser. Its source is copied into the page, so it can use nothing from outside its body. */
export function pageScript(): void {
  const LINES_AT_ONCE = 200
  const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T
  const stored = <T>(id: string): T => JSON.parse(byId(id).textContent) as T
  /** Strings become text nodes, so nothing that a plugin printed is ever markup. */
  const make = <Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag] => {
    const element = Object.assign(document.createElement(tag), properties)
    element.append(...children)
    return element
  }

  const { columns, causes, lines } = stored<PageList>('list')
  const filters = byId<HTMLFormElement>('filters')
  const search = byId<HTMLInputElement>('search')
  const cause = byId<HTMLSelectElement>('cause')
  const verdicts = [...filters.querySelectorAll<HTMLInputElement>('[name=verdict]')]
  const body = byId<HTMLTableSectionElement>('lines')
  const dialog = byId<HTMLDialogElement>('drive')
  let matching = lines

  function open(name: string, column: string, cell: PageCell): void {
    const { facts, findings, stages, screenshots } = stored<PageDetails>(cell.details)
    byId('drive-title').replaceChildren(
      `${name} on ${column} `,
      make('span', { className: `chip ${cell.verdict}` }, cell.label),
    )
    const parts: Node[] = findings.map(({ code, stage, blame, severity, message, fix }) =>
      make(
        'div',
        { className: `finding ${severity}` },
        make('p', {}, make('strong', {}, code), ` in ${stage}, blame: ${blame}`),
        make('p', {}, message),
        make(
          'p',
          {},
          'Fix: ',
          ...fix.split('`').map((part, index) => (index % 2 === 1 ? make('code', {}, part) : part)),
        ),
      ),
    )
    parts.push(make('dl', {}, ...facts.flatMap(([term, value]) => [make('dt', {}, term), make('dd', {}, value)])))
    for (const { name: stage, status, time, summary, output } of stages) {
      const heading = [
        make('strong', {}, stage),
        make('span', {}, status),
        make('span', {}, time),
        make('span', {}, summary),
      ]
      const isOpen = findings.some((finding) => finding.stage === stage)
      parts.push(
        output
          ? make(
              'details',
              { open: isOpen },
              make('summary', { className: 'stage' }, ...heading),
              make('pre', { tabIndex: 0 }, output),
            )
          : make('div', { className: 'stage' }, ...heading),
      )
    }
    for (const { title, image } of screenshots) {
      const picture =
        image === null
          ? make('p', {}, 'This screenshot did not fit into the page. It is in screenshots/.')
          : make('img', { src: stored<string>(image), alt: `The page of dsh with ${name} installed` })
      parts.push(make('figure', {}, make('figcaption', {}, title), picture))
    }
    byId('drive-body').replaceChildren(...parts)
    dialog.showModal()
  }

  function cellOf(name: string, cell: PageCell | null, column: number): HTMLElement {
    if (!cell) return make('td', {})
    const onclick = (): void => open(name, columns[column] ?? '', cell)
    const button = make('button', { type: 'button', className: `chip ${cell.verdict}`, onclick }, cell.label)
    return make(
      'td',
      {},
      button,
      make('span', { className: 'why' }, (columns.length > 1 ? cell.code : cell.summary) ?? ''),
      make('span', { className: 'why' }, cell.used ?? ''),
    )
  }

  function showMore(): void {
    for (const { name, spec, cells } of matching.slice(body.rows.length, body.rows.length + LINES_AT_ONCE))
      body.append(
        make(
          'tr',
          {},
          make('th', { scope: 'row', title: spec }, name),
          ...cells.map((cell, column) => cellOf(name, cell, column)),
        ),
      )
    byId('more').hidden = body.rows.length === matching.length
  }

  function applyFilters(): void {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean)
    const wanted = verdicts.filter(({ checked }) => checked).map(({ value }) => value)
    const fits = (about: string, cell: PageCell): boolean => {
      const text = `${about} ${cell.summary}`.toLowerCase()
      return (
        (wanted.length === 0 || wanted.includes(cell.verdict)) &&
        (cause.value === '' || cause.value === String(cell.cause)) &&
        words.every((word) => text.includes(word))
      )
    }
    matching = lines.filter(({ name, spec, cells }) => cells.some((cell) => cell && fits(`${name} ${spec}`, cell)))
    byId('count').textContent = `${matching.length} of ${lines.length} targets`
    body.replaceChildren()
    showMore()
  }

  function moveFocus(event: KeyboardEvent): void {
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
    }
    const step = steps[event.key]
    const from = (event.target as HTMLElement).closest('td')
    if (!step || !from) return
    event.preventDefault()
    let [row, column] = [(from.parentElement as HTMLTableRowElement).sectionRowIndex, from.cellIndex]
    for (;;) {
      row += step[0]
      column += step[1]
      if (row === body.rows.length) showMore()
      const next = body.rows[row]?.cells[column]
      const button = next?.querySelector('button')
      if (!next || button) return button?.focus()
    }
  }

  byId('columns').append(...columns.map((column) => make('th', { scope: 'col' }, column)))
  causes.forEach(({ text, count }, index) =>
    cause.append(make('option', { value: String(index) }, `${count} × ${text}`)),
  )
  // The address holds the filters, so that a view can be linked to.
  const linked = new URLSearchParams(window.location.hash.slice(1))
  search.value = linked.get('search') ?? ''
  cause.value = linked.get('cause') ?? ''
  for (const box of verdicts) box.checked = linked.getAll('verdict').includes(box.value)

  filters.addEventListener('input', () => {
    const chosen = [search, cause, ...verdicts.filter(({ checked }) => checked)].filter(({ value }) => value !== '')
    window.history.replaceState(
      null,
      '',
      `#${new URLSearchParams(chosen.map(({ name, value }) => [name, value])).toString()}`,
    )
    applyFilters()
  })
  filters.addEventListener('submit', (event) => {
    event.preventDefault()
    body.querySelector('button')?.focus()
  })
  body.addEventListener('keydown', moveFocus)
  byId('more').addEventListener('click', () => {
    const first = body.rows.length
    showMore()
    body.rows[first]?.querySelector('button')?.focus()
  })
  byId('close').addEventListener('click', () => dialog.close())
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search || dialog.open) return
    event.preventDefault()
    search.focus()
  })
  applyFilters()
}
