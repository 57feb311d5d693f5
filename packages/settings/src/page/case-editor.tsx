import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useEffect, useId, useRef, useState, type FormEvent, type ReactNode } from 'react'
import type { FieldProblem } from '../protocol.ts'
import { useAction, usePage } from './context.ts'
import { changesOf, slipsOf, type Draft, type Field } from './draft.ts'
import { Problem } from './parts.tsx'

interface EditorProps {
  workspace: string
  draft: Draft
  onChange: (draft: Draft) => void
  /** With the file of the case, if it has one by now. */
  onClose: (file?: string) => void
}

export function CaseEditor({ workspace, draft, onChange, onClose }: EditorProps): ReactNode {
  const { t, call } = usePage()
  const { file, session, notices = [], turns, hasSteps, texts } = draft
  const { act, isBusy, problem: failure } = useAction()
  const [problems, setProblems] = useState<FieldProblem[]>([])
  const form = useRef<HTMLFormElement>(null)
  const id = useId()
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [problems])

  async function save(): Promise<void> {
    const slips = Object.entries(slipsOf(draft))
    setProblems(slips.map(([field, slip]) => ({ field: field as Field, message: t(`slip.${slip}`) })))
    if (slips.length > 0) return
    const changes = changesOf(draft)
    const saved = await (file === undefined
      ? call('create', { workspace, session, changes })
      : call('update', { workspace, file, changes }))
    if ('problems' in saved) setProblems(saved.problems)
    else onClose(saved.file)
  }

  function submit(event: FormEvent): void {
    event.preventDefault()
    act(save)
  }

  const messagesOf = (field?: Field): string | undefined =>
    problems.flatMap((it) => (it.field === field ? [it.message] : [])).join('\n') || undefined

  const input = (
    field: Field,
    options: Pick<InputProps, 'hint' | 'rows' | 'placeholder' | 'isCode'> = {},
  ): ReactNode => (
    <Input
      {...options}
      label={t(`field.${field}`)}
      value={texts[field]}
      problem={messagesOf(field)}
      isFirst={field === 'name'}
      onChange={(text) => onChange({ ...draft, texts: { ...texts, [field]: text } })}
    />
  )
  const promptHints = [...(turns > 1 ? [t('hint.turns', { turns })] : []), ...(hasSteps ? [t('hint.recorded')] : [])]
  const isRefused = failure !== undefined || problems.length > 0

  return (
    <form className="dds-editor" ref={form} aria-labelledby={id} onSubmit={submit}>
      <h3 id={id}>{file === undefined ? t('editor.new') : t('editor.edit', { file })}</h3>
      {notices.length > 0 && <p className="dds-notice">{notices.join('\n')}</p>}
      {input('name', { hint: file === undefined ? undefined : t('hint.name') })}
      {input('prompt', { rows: 4, hint: promptHints.join(' ') })}
      {input('repository', { hint: t('hint.repository') })}
      <div className="dds-pair">
        {input('commit', { placeholder: 'HEAD' })}
        {input('folder', { placeholder: t('placeholder.folder') })}
      </div>
      <div className="dds-pair">
        {input('provider', { placeholder: t('placeholder.default') })}
        {input('model', { placeholder: t('placeholder.default') })}
      </div>
      <h3>{t('editor.checks')}</h3>
      {input('testCommand', { rows: 1, isCode: true, hint: t('hint.testCommand') })}
      <div className="dds-pair">
        {input('forbiddenPaths', { rows: 2, isCode: true, hint: t('hint.forbiddenPaths') })}
        {input('expectFiles', { rows: 2, isCode: true, hint: t('hint.expectFiles') })}
      </div>
      <div className="dds-pair">
        {input('maxSteps', { placeholder: t('placeholder.limit') })}
        {input('maxTokens', { placeholder: t('placeholder.limit') })}
      </div>
      <div className="dds-row dds-editor-foot">
        <Problem
          text={isRefused ? [t('editor.notSaved'), failure ?? messagesOf()].filter(Boolean).join('\n') : undefined}
        />
        <span className="dds-gap" />
        <Button variant="outline" onClick={() => onClose(file)}>
          {t('cancel')}
        </Button>
        <Button variant="primary" type="submit">
          {t(isBusy ? 'editor.saving' : 'editor.save')}
        </Button>
      </div>
    </form>
  )
}

interface InputProps {
  label: string
  value: string
  hint?: string
  problem?: string
  placeholder?: string
  /** Set for text that can have several lines. */
  rows?: number
  isCode?: boolean
  isFirst: boolean
  onChange: (text: string) => void
}

function Input({ label, hint, problem, rows, isCode, isFirst, onChange, ...shown }: InputProps): ReactNode {
  const id = useId()
  const note = problem ?? hint
  const Control = rows === undefined ? 'input' : 'textarea'
  return (
    <div className="dds-field" data-code={isCode}>
      <label htmlFor={id}>{label}</label>
      <Control
        {...shown}
        id={id}
        rows={rows}
        // Where it grows with its text, `rows` counts for nothing.
        style={{ minHeight: rows && `calc(${rows}lh + 14px)` }}
        autoFocus={isFirst}
        autoComplete="off"
        spellCheck={false}
        aria-invalid={problem !== undefined}
        aria-describedby={note ? `${id}note` : undefined}
        onChange={({ target }) => onChange(target.value)}
      />
      {note && (
        <p id={`${id}note`} className={problem === undefined ? 'dds-hint' : 'dds-problem'}>
          {note}
        </p>
      )}
    </div>
  )
}
