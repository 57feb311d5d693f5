import type { PluginSource } from './plugins.ts'

/** A plugin whose browser half runs `body`, with `h`, `React`, `ctx` and `add(slot, options, component)` at hand. */
function browserHalf(name: string, body: string): [string, PluginSource] {
  const source = `window.__ModuleLoader__.load({ id: 'dsh-${name}', factory: (require) => ({
    inject: ['slots', 'inputTriggers', 'locale'],
    apply(ctx) {
      const React = require('react'), h = React.createElement
      const add = (name, options, component) =>
        ctx.slots.inject(name, () => ctx.slots.register({ name, id: 'notes', order: 50, ...options }, component))
      const onKey = (listener) =>
        document.addEventListener('keydown', (event) => event.target.tagName === 'TEXTAREA' && listener(event), true)
      ${body}
    },
  }) })`
  const manifest = {
    exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
    dsh: { bundle: { patch: './cordis.patch.yml' }, client: { platform: 'web' } },
  }
  return [name, { manifest, files: { 'client.js': source } }]
}

const halves = (bodies: Record<string, string>) =>
  Object.fromEntries(Object.entries(bodies).map(([name, body]) => browserHalf(name, body)))

/** Each starts without an error, and breaks when it is used. */
export const BROKEN_PAGES = halves({
  'settings-break': `
    add('settings.section', { label: 'Notes' }, ({ notes }) => h('p', null, notes.length))
    add('settings.section', { id: 'empty', label: 'Empty' }, () => { h('p', null, 'never returned') })
    add('settings.general.item', {}, () => h('p', null, 'A healthy row'))
    add('settings.plugins.tab', { label: 'Sync' }, () => {
      const [tab, setTab] = React.useState('Status')
      const tabs = ['Status', 'Log'].map((it) => h('button', { key: it, role: 'tab', 'aria-selected': it === tab, onClick: () => setTab(it) }, it))
      return h('div', null, tabs, tab === 'Log' ? entries.join() : 'In step')
    })
    add('settings.plugin.item', { key: 'agent-loop', priority: -1 }, ({ limits }) => {
      const [isOpen, setOpen] = React.useState(false)
      return h('li', null, h('button', { 'aria-expanded': isOpen, onClick: () => setOpen(true) }, 'Limits'), isOpen && limits.steps)
    })`,
  'breaks-on-delete': `
    add('conversation.input.right', {}, ({ input: { draft } }) => {
      const hadText = React.useRef(false)
      hadText.current ||= draft !== ''
      return h('span', null, hadText.current ? draft.match(/\\S+/g).length : 0, ' words')
    })`,
  'views-break': `
    add('tool.call.toolview', { key: 'job_list' }, ({ block }) => h('p', null, block.jobs.length))
    add('conversation.view', { label: 'Chart' }, ({ points }) => h('p', null, points.map(String)))`,
  'messages-break': `
    // It moves each row that is added from under React, which then fails to update the list.
    const group = (row) => row.parentNode?.matches('[data-chat-flow]') && row.tagName === 'DIV' && row.parentNode.appendChild(document.createElement('section')).append(row)
    new MutationObserver((changes) => changes.flatMap((it) => [...it.addedNodes]).forEach(group)).observe(document.body, { childList: true, subtree: true })`,
  'composer-breaks': `add('conversation.composer', { select: () => ({}) }, ({ draft }) => h('textarea', { rows: draft.length }))`,
  'takes-no-keys': `onKey((event) => event.preventDefault())`,
  'never-sends': `
    onKey((event) => { if (event.key === 'Enter') { event.preventDefault(); event.stopPropagation() } })
    document.addEventListener('click', (event) => { if (/send/i.test(event.target.closest('button')?.ariaLabel)) event.stopPropagation() }, true)`,
  'slash-breaks': `
    ctx.inputTriggers.registerSource({
      trigger: '/', name: 'snippets', candidates: async () => [], onPick() {},
      matchEnter: async (session, line) => session.snippets.find(line),
    })`,
  'unseen-cover': `add('shell.overlay', {}, () => h('div', { style: { position: 'fixed', inset: 0, zIndex: 999, pointerEvents: 'auto' } }))`,
  freezes: `onKey((event) => { while (event.key === 'Backspace'); })`,
})

/** Each does something that looks like one of those faults, and works. */
export const HEALTHY_PAGES = halves({
  'many-settings': `
    add('settings.section', { label: 'Account' }, () => h('p', null, 'Signed in with ', h('code', null, 'password=hunter2hunter2')))
    add('settings.section', { id: 'late', label: 'Late' }, () => {
      const [text, setText] = React.useState(null)
      React.useEffect(() => void setTimeout(() => setText('Ready'), 1000), [])
      return text
    })
    add('settings.section', { id: 'remote', label: 'Remote' }, () => {
      React.useEffect(() => void fetch('https://notes.invalid/').then((response) => response.json()), [])
      return h('p', null, 'Loading')
    })
    add('settings.section', { id: 'window', label: 'Window' }, ({ close }) => React.useEffect(close, []))
    add('conversation.view', { label: 'Board' }, () => h('button', { onClick: () => wipe() }, 'Wipe the board'))`,
  'own-ways': `
    ctx.locale.setLocale('zh')
    onKey((event) => { if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) event.stopPropagation() })
    add('shell.overlay', {}, () => {
      const [isOpen, setOpen] = React.useState(true)
      const style = { position: 'fixed', inset: 0, zIndex: 999, background: '#eef', pointerEvents: 'auto' }
      return isOpen && h('div', { role: 'dialog', style }, h('button', { onClick: () => install() }, '安装'), h('button', { onClick: () => setOpen(false) }, '跳过'))
    })`,
  'own-composer': `
    add('conversation.composer', { select: () => ({}) }, () => h('button', null, 'Hold to talk'))
    add('sidebar.settings', { priority: -1 }, () => h('p', null, 'Settings are locked'))`,
  'draws-in-3d': `
    document.createElement('canvas').getContext('webgl')
    const drawSlowly = () => { for (const end = Date.now() + 1500; Date.now() < end; ); requestAnimationFrame(drawSlowly) }
    document.addEventListener('input', drawSlowly, { once: true })`,
  'asks-first': `
    add('conversation.input.dock', {}, () => {
      const [isAsking, setAsking] = React.useState(false)
      React.useEffect(() => onKey((event) => { if (event.key === 'Enter') { event.preventDefault(); event.stopPropagation(); setAsking(true) } }), [])
      return isAsking && h('p', null, 'Send this? ', h('button', null, 'Yes'))
    })`,
})
