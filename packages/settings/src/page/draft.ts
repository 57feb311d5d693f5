// A case while it is in the form, where every field is text.
import type { CaseFields, CaseForm } from '../protocol.ts'

export type Field = keyof CaseFields
export type Texts = Record<Field, string>

export interface Draft extends Omit<CaseForm, 'fields'> {
  /** The case that is edited, or the session that a new one is made of. */
  file?: string
  session?: string
  notices?: string[]
  before: Texts
  texts: Texts
}

export function draftOf({ fields, ...form }: CaseForm, source: Pick<Draft, 'file' | 'session' | 'notices'>): Draft {
  const texts = {
    ...fields,
    forbiddenPaths: fields.forbiddenPaths.join('\n'),
    expectFiles: fields.expectFiles.join('\n'),
    maxSteps: String(fields.maxSteps ?? ''),
    maxTokens: String(fields.maxTokens ?? ''),
  }
  return { ...form, ...source, before: texts, texts }
}

const BLANK: Texts = {
  name: '',
  prompt: '',
  repository: '',
  commit: '',
  folder: '',
  provider: '',
  model: '',
  testCommand: '',
  forbiddenPaths: '',
  expectFiles: '',
  maxSteps: '',
  maxTokens: '',
}

export const blankDraft = (repository: string): Draft => ({
  turns: 1,
  hasSteps: false,
  before: BLANK,
  texts: { ...BLANK, repository },
})

/** Takes digits as people type them: grouped, or wide as a Chinese keyboard gives them. */
const digitsOf = (text: string): string => text.normalize('NFKC').replaceAll(/[\s_]|,(?=\d{3}\b)/g, '')

/** What the page can tell by itself, and so in the user's language. */
export function slipsOf({ texts }: Draft): Partial<Record<Field, 'required' | 'count' | 'pair'>> {
  const isBlank = (field: Field): boolean => texts[field].trim() === ''
  const isCount = (field: Field): boolean => /^(?:[1-9]\d{0,14})?$/.test(digitsOf(texts[field]))
  return {
    ...(isBlank('name') && { name: 'required' }),
    ...(isBlank('prompt') && { prompt: 'required' }),
    ...(isBlank('provider') !== isBlank('model') && { [isBlank('model') ? 'model' : 'provider']: 'pair' }),
    ...(!isCount('maxSteps') && { maxSteps: 'count' }),
    ...(!isCount('maxTokens') && { maxTokens: 'count' }),
  }
}

/** Only the fields that were touched, so that a save rewrites nothing else. */
export function changesOf({ before, texts }: Draft): Partial<CaseFields> {
  const lines = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || [])
  const count = (text: string): number | null => Number(digitsOf(text)) || null
  const fields: CaseFields = {
    name: texts.name.trim(),
    prompt: texts.prompt,
    repository: texts.repository.trim(),
    commit: texts.commit.trim(),
    folder: texts.folder.trim(),
    provider: texts.provider.trim(),
    model: texts.model.trim(),
    testCommand: texts.testCommand.trim(),
    forbiddenPaths: lines(texts.forbiddenPaths),
    expectFiles: lines(texts.expectFiles),
    maxSteps: count(texts.maxSteps),
    maxTokens: count(texts.maxTokens),
  }
  return Object.fromEntries(Object.entries(fields).filter(([key]) => texts[key as Field] !== before[key as Field]))
}
