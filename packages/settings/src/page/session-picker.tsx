import type { ReactNode } from 'react'
import { useAction, useLoaded, usePage } from './context.ts'
import { draftOf, type Draft } from './draft.ts'
import { Await, Empty, Problem, shownTime, SmallButton, Titled } from './parts.tsx'

interface PickerProps {
  workspace: string
  onPick: (draft: Draft) => void
  onClose: () => void
}

export function SessionPicker({ workspace, onPick, onClose }: PickerProps): ReactNode {
  const { t, call } = usePage()
  const loaded = useLoaded('sessions', { workspace })
  const { act, problem } = useAction()

  async function pick(session: string): Promise<void> {
    const { notices, ...form } = await call('draft', { workspace, session })
    onPick(draftOf(form, { session, notices }))
  }

  return (
    <>
      <div className="dds-row">
        <h3>{t('sessions.title')}</h3>
        <span className="dds-gap" />
        <SmallButton autoFocus onClick={() => onClose()}>
          {t('cancel')}
        </SmallButton>
      </div>
      <Problem text={problem} />
      <Await loaded={loaded}>
        {({ sessions, problems }) => (
          <>
            {sessions.length === 0 && <Empty>{t('sessions.none')}</Empty>}
            <ul className="dds-stack">
              {sessions.map(({ id, title, prompt, changedAt, model, folder }) => (
                <li key={id} className="dds-card">
                  <button type="button" className="dds-card-head dds-session" onClick={() => act(() => pick(id))}>
                    <Titled title={title || prompt} description={prompt} />
                    <span className="dds-hint">
                      {[shownTime(changedAt), model, folder].filter(Boolean).join(' · ')}
                    </span>
                  </button>
                </li>
              ))}
            </ul>
            {problems.length > 0 && <p className="dds-notice">{[t('sessions.unreadable'), ...problems].join('\n')}</p>}
          </>
        )}
      </Await>
    </>
  )
}
