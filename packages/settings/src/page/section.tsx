import { useId, type KeyboardEvent, type ReactNode } from 'react'
import type { Response } from '../protocol.ts'
import { CasesTab } from './cases-tab.tsx'
import { useKept, useLoaded, usePage } from './context.ts'
import { DrivesTab } from './drives-tab.tsx'
import { Await, Empty } from './parts.tsx'

const TABS = ['cases', 'drives'] as const
type Tab = (typeof TABS)[number]

/** `openFolder` is that of the session behind the settings, whose workspace is shown first. */
export function Section({ openFolder }: { openFolder: string | undefined }): ReactNode {
  const { t } = usePage()
  const loaded = useLoaded('workspaces', {})
  return (
    <div className="dds-section">
      <h2>{t('title')}</h2>
      <p className="dds-intro">{t('intro')}</p>
      <Await loaded={loaded}>{(workspaces) => <Tabs workspaces={workspaces} openFolder={openFolder} />}</Await>
    </div>
  )
}

function Tabs({ workspaces, openFolder }: { workspaces: Response<'workspaces'>; openFolder?: string }): ReactNode {
  const { t } = usePage()
  const id = useId()
  const [tab = 'cases', setTab] = useKept<Tab>('tab')
  const [chosen, choose] = useKept<string>('workspace')
  const workspace =
    workspaces.find((it) => it.id === chosen) ?? workspaces.find(({ path }) => path === openFolder) ?? workspaces[0]
  if (!workspace) return <Empty>{t('workspace.none')}</Empty>

  function moveByKey(event: KeyboardEvent): void {
    const other = tab === 'cases' ? 'drives' : 'cases'
    const targets: Record<string, Tab> = { ArrowLeft: other, ArrowRight: other, Home: 'cases', End: 'drives' }
    const next = targets[event.key]
    if (!next) return
    event.preventDefault()
    setTab(next)
    document.getElementById(id + next)?.focus()
  }

  const Panel = tab === 'cases' ? CasesTab : DrivesTab
  return (
    <>
      <div className="dds-tab-bar">
        <div role="tablist" aria-label={t('title')} onKeyDown={moveByKey}>
          {TABS.map((it) => (
            <button
              key={it}
              id={id + it}
              type="button"
              role="tab"
              aria-selected={it === tab}
              aria-controls={id}
              tabIndex={it === tab ? 0 : -1}
              onClick={() => setTab(it)}
            >
              {t(`tab.${it}`)}
            </button>
          ))}
        </div>
        <label className="dds-workspace">
          {t('workspace')}
          <select value={workspace.id} title={workspace.path} onChange={({ target }) => choose(target.value)}>
            {workspaces.map((it) => (
              <option key={it.id} value={it.id}>
                {workspaces.some((other) => other !== it && other.title === it.title) ? it.path : it.title}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div id={id} className="dds-stack" role="tabpanel" aria-labelledby={id + tab}>
        <Panel key={workspace.id} workspace={workspace} />
      </div>
    </>
  )
}
