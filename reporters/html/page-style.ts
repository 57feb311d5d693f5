export const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fff, #14171c);
  --panel: light-dark(#f4f5f7, #1e232b);
  --line: light-dark(#d9dde3, #343b46);
  --text: light-dark(#1b1f24, #e4e8ee);
  --quiet: light-dark(#56606d, #9fa9b7);
  font: 15px/1.45 system-ui, sans-serif;
}
.pass { --tone: light-dark(#11682f, #63d489) }
.fail, .error { --tone: light-dark(#b3202c, #ff9191) }
.partial, .warn { --tone: light-dark(#7d5300, #eec15a) }
.unknown { --tone: light-dark(#6a3cb8, #c7a6ff) }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 1.5rem; max-width: 84rem; background: var(--page); color: var(--text) }
h1 { margin: 0; font-size: 1.5rem }
h2 { margin: 0; font-size: 1.15rem; overflow-wrap: anywhere }
p { margin: 0.25rem 0 }
.quiet, .why, dt { color: var(--quiet) }
:focus-visible { outline: 2px solid light-dark(#0b5fd3, #79b2ff); outline-offset: 2px }
button, input, select { font: inherit; color: inherit }
button, select, [type=search] { padding: 0.3rem 0.7rem; border: 1px solid var(--line); border-radius: 6px; background: var(--panel) }
button, label, summary { cursor: pointer }
form { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center; margin: 1rem 0 0.5rem }
[type=search] { flex: 1 1 14rem }
select { flex: 1 1 14rem; min-width: 0; max-width: 28rem; width: 14rem }
.chip {
  padding: 0.1rem 0.6rem; border: 1px solid transparent; border-radius: 1rem; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, var(--page)); font-size: 0.9rem; font-weight: 600;
}
.chip:is(button, label):hover { border-color: var(--tone) }
table { width: 100%; margin-bottom: 1rem; border-collapse: collapse }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
thead th { position: sticky; top: 0; background: var(--panel) }
tbody th { width: 24%; font-weight: 500; overflow-wrap: anywhere }
tbody button { scroll-margin-top: 3rem }
.why { margin-left: 0.5rem; font-size: 0.9rem; overflow-wrap: anywhere }
dialog { width: min(60rem, 94vw); padding: 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--page); color: inherit }
dialog::backdrop { background: #0008 }
dialog header { display: flex; gap: 1rem; justify-content: space-between; align-items: start }
.finding { margin: 0.75rem 0; padding: 0.4rem 0.8rem; border-left: 4px solid var(--tone, var(--line)); background: var(--panel); overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: 7rem 1fr; gap: 0.15rem 0 }
dd { margin: 0; overflow-wrap: anywhere }
.stage { display: grid; grid-template-columns: 1rem 6rem 6.5rem 6rem 1fr; padding: 0.3rem 0; border-top: 1px solid var(--line); overflow-wrap: anywhere }
.stage::before { content: '' }
summary.stage::before { content: '▸' }
[open] > summary.stage::before { content: '▾' }
pre { margin: 0 0 0.5rem; padding: 0.6rem; max-height: 22rem; overflow: auto; background: var(--panel); font-size: 0.82rem; white-space: pre-wrap; overflow-wrap: anywhere }
figure { margin: 1rem 0 0 }
figcaption { font-weight: 600 }
img { max-width: 100%; margin-top: 0.25rem; border: 1px solid var(--line) }
@media (width < 40rem) { body { padding: 0.75rem } .stage { grid-template-columns: 1rem 1fr 1fr 1fr } .stage > :last-child { grid-column: 2 / -1 } }
`
