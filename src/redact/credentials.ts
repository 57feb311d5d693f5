// Finds the credentials in data: variables, a plugin's config, an argv, a tool's arguments.
import { suspicionOf } from './credential-names.ts'
import { secretsIn } from './secret-shapes.ts'
import { describesSecret, isSecretLiteral, isWordlike } from './secret-values.ts'

export interface NamedValue {
  name: string
  value: string
  /** The name of the nearest object around it that is named for credentials, as `apiKeys` is. */
  group?: string
}

/** Shorter values are flags and counts, unless they are passwords. */
const MIN_LENGTH = 8
const MIN_PASSWORD_LENGTH = 6
/** Few words of a language are longer. */
const MAX_WORD_LENGTH = 11

/** Every value that may be a credential. It errs towards masking, so it is for settings and not for code. */
export function credentialsIn(data: unknown): string[] {
  return namedValuesIn(data).flatMap((it) => [
    ...(isCredential(it) ? [it.value, ...piecesOf(it.value)] : []),
    ...secretsIn(it.value).filter(isDistinctive),
  ])
}

/** Also counts what is too short or too plain to be masked, and a webhook, whose address is all that it takes. */
export function mayHoldCredential(data: unknown): boolean {
  const isNamedSo = ({ name, value }: NamedValue): boolean =>
    value !== '' && ((suspicionOf(name) ?? 'possible') !== 'possible' || /web_?hook/i.test(name))
  return credentialsIn(data).length > 0 || namedValuesIn(data).some(isNamedSo)
}

/** Whether a secret can be masked wherever it stands, with no fear of hitting an ordinary word. */
export function isDistinctive(secret: string): boolean {
  return secret.length > MAX_WORD_LENGTH || (secret.length >= MIN_PASSWORD_LENGTH && !isWordlike(secret))
}

/** Each string and number with its name: its key, its list's key, or the flag before it. */
export function namedValuesIn(data: unknown, name = '', group?: string): NamedValue[] {
  if (typeof data === 'string' || typeof data === 'number') return [{ name, value: String(data), group }]
  if (typeof data !== 'object' || data === null) return []
  const singular = name.replace(/s$/i, '')
  if (Array.isArray(data))
    return data.flatMap((item: unknown, index) => {
      const [, assigned, value] = (typeof item === 'string' && /^([\w-]+)=(.+)/s.exec(item)) || []
      const previous: unknown = data[index - 1]
      const isValue = typeof previous === 'string' && /^-[\w-]+$/.test(previous) && !String(item).startsWith('--')
      return [
        ...namedValuesIn(item, isValue ? previous : suspicionOf(name) ? name : singular, group),
        ...(assigned === undefined ? [] : namedValuesIn(value, assigned, group)),
      ]
    })
  // dsh evaluates an expression, whose text names a secret and is none.
  if ('__jsExpr' in data) return namedValuesIn(data.__jsExpr)
  const label = 'name' in data && typeof data.name === 'string' ? data.name : 'value'
  const inner = [name, singular].find(suspicionOf) ?? group
  return Object.entries(data).flatMap(([key, item]) => namedValuesIn(item, key === 'value' ? label : key, inner))
}

function isCredential({ name, value, group }: NamedValue): boolean {
  // A plural may be a count, as `maxTokens` is, and `auth` may be a method.
  const own = [name, ...(/^\d+$/.test(value) ? [] : [name.replace(/s$/i, '')])].find(suspicionOf)
  if (own === undefined) return group !== undefined && isSecretLiteral(group, value)
  if (/auth$/i.test(own)) return isSecretLiteral(own, value)
  if (value.length >= MIN_LENGTH) return true
  const isPassword = suspicionOf(own) === 'certain' || /(?:pass|pwd)$/i.test(own)
  return isPassword && !describesSecret(value) && (value.length >= MIN_PASSWORD_LENGTH || /\d/.test(value))
}

/** A program may print the token of `Bearer TOKEN`, or one cookie of several. */
function piecesOf(value: string): string[] {
  return value.split(/[\s;,:]+|=(?=[^=])/).filter((piece) => piece.length >= MIN_LENGTH && !isWordlike(piece))
}
