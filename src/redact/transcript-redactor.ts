import { credentialsIn, isDistinctive, namedValuesIn, type NamedValue } from './credentials.ts'
import { MASK, Redactor } from './redact.ts'
import { secretsIn } from './secret-shapes.ts'
import { isSecretLiteral } from './secret-values.ts'

/** A shorter word is masked only next to its name. */
const MIN_WORD_LENGTH = 8

export interface TranscriptSources {
  /** Data with all that was said, run and printed. */
  transcript: unknown
  variables: Readonly<Record<string, string | undefined>>
  /** Data with the project's own text: its files, and what tools printed. */
  projectText: unknown
}

/** A redactor that learns a transcript's secrets from the transcript. It is replayed, so its code has to survive. */
export class TranscriptRedactor extends Redactor {
  constructor(sources: TranscriptSources) {
    super([...secretVariables(sources.variables), ...learnedSecrets(sources)])
  }

  /** A copy of JSON data with only the secrets changed, also those that nothing but their key marks. */
  maskedData<T>(data: T): T {
    const mask = (name: string, item: unknown): unknown => {
      if (typeof item !== 'string' && typeof item !== 'number') return item
      if (isSecretLiteral(name, String(item))) return MASK
      return typeof item === 'string' ? this.masked(item) : item
    }
    return JSON.parse(JSON.stringify(data, mask)) as T
  }
}

/** Most of the user's variables have nothing to do with the transcript, and `SORT_KEY=username` is no secret. */
function secretVariables(variables: TranscriptSources['variables']): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) => {
    const isWeakPassword = (secret: string): boolean =>
      secret.length >= MIN_WORD_LENGTH && isSecretLiteral(name, secret)
    return credentialsIn({ [name]: value }).filter((secret) => isDistinctive(secret) || isWeakPassword(secret))
  })
}

/** What is a secret in one place is masked in all, unless the project also uses it as an ordinary word. */
function learnedSecrets({ transcript, projectText }: TranscriptSources): string[] {
  const isNamedSecret = ({ name, value }: NamedValue): boolean => isSecretLiteral(name, value)
  const found = namedValuesIn(transcript).flatMap((it) => (isNamedSecret(it) ? [it.value] : secretsIn(it.value)))
  const redactor = new Redactor()
  const ordinaryText = namedValuesIn(projectText)
    .map(({ value }) => redactor.masked(value))
    .join('\n')
  return [...new Set(found)].filter(
    (secret) => isDistinctive(secret) || (secret.length >= MIN_WORD_LENGTH && !ordinaryText.includes(secret)),
  )
}
