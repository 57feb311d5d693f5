// Tells a secret from the code, prose or placeholder that can follow a credential's name too.
import { partsOf, suspicionOf } from './credential-names.ts'

const MIN_LENGTH = 6
const MIN_GENERATED_LENGTH = 16
/** A longer value is judged by its start. */
export const JUDGED_LENGTH = 512

/** Stands for a value that is elsewhere: `${x}`, `$X`, `{x}`, `<x>`, `%s`, `***`. */
const PLACEHOLDER =
  /[$#]\{|\$\(|\{\{|\{[\w.]*\}|^\$(?:[A-Z_][A-Z\d_]*|[a-zA-Z_:]+|\d)$|^<.*>$|^\[.*\]$|^%(?:[sdv]|\w+%|\(\w+\)s)$|^[*x.…]+$/
const PATH_OR_URL = /^(?:\.{0,2}\/|~\/|[A-Za-z]:\\|[a-z+]+:\/\/)/
const VERSION = /^(?:[a-z]+:)?[\^~<>=v]{0,2}\d+\.[\dx]+(?:\.[\dx]+(?:[-+(].*)?)?$|^(?:workspace|catalog|npm|file|link):/
/** A flag, a colour or a regular expression. */
const OTHER_SYNTAX = /^--[a-z-]+$|^#[\da-fA-F]{6}$|\[\^?(?:a-z|A-Z|0-9)|\(\?:/
const KEYWORD = /^(?:true|false|null|none|undefined|string|number|boolean|object|function|required|optional|missing)$/i
const SAMPLE_WORD =
  /^(?:pass|password|passwd|secret|token|key|apikey|credentials?|api|access|auth|user|new|old|current|confirm|wrong|invalid|test|fake|dummy|example|x)$/
const MEMBER = /^[A-Za-z_$@][\w$]*(?:(?:[?!]?\.#?|->|::)[A-Za-z_$][\w$]*)+[!?]?$/
/** Words that are spelled with digits. */
const TERM =
  /(?<![a-z\d])(?:(?:base|sha|md|utf|u?int|float|oauth|argon|pbkdf|ipv|[uifv])\d{1,3}|s3|e2e|i18n|k8s|2fa|(?:password|token|secret|key)\d)(?![a-z\d])/g

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value)

/** Made of words, as names, prose and the weakest passwords are. */
export function isWordlike(whole: string): boolean {
  const value = whole.slice(0, JUDGED_LENGTH)
  const isMixed = /[a-z]\d|\d[a-z]|[a-z][!@#$%^][a-z]|[a-z]{24}|\d{12}/.test(withoutTerms(value))
  // A random token may happen to have no digit, but then its case changes too often.
  const isScrambled = /^[\w+/=-]{12,}$/.test(value) && /[a-z][A-Z]/.test(value) && oddParts(value) >= 3
  return !isMixed && !isScrambled
}

function withoutTerms(value: string): string {
  return value
    .replaceAll(/(?<=[a-z\d])(?=[A-Z][a-z]{2})/g, ' ')
    .toLowerCase()
    .replaceAll(TERM, ' ')
}

/** Random text, as a service issues it. */
function looksGenerated(value: string): boolean {
  return (
    value.length >= MIN_GENERATED_LENGTH && /^[\w+/=.~:%-]+$/.test(value) && !isWordlike(value) && oddParts(value) >= 4
  )
}

const oddParts = (value: string): number =>
  partsOf(value).filter((part) => part.length === 1 || !/[aeiou]/i.test(part)).length

/** Words about a secret: `your-api-key`, the name over again, or the name of a variable that holds it. */
export function describesSecret(value: string, name = ''): boolean {
  if (value === name) return true
  if (!isWordlike(value)) return false
  const own = partsOf(name).map((part) => part.toLowerCase())
  const words = partsOf(value).map((part) => part.toLowerCase())
  const isVariable = MEMBER.test(value) || (/^[A-Z]+_[A-Z\d_]+$/.test(value) && suspicionOf(value) !== undefined)
  if (isVariable || KEYWORD.test(value) || words[0] === 'your') return true
  return words.length > 0 && words.every((word) => own.includes(word) || SAMPLE_WORD.test(word))
}

/** For a value that is known to be data, as a quoted one is. */
export function isSecretLiteral(name: string, whole: string, suspicion = suspicionOf(name)): boolean {
  const value = whole.slice(0, JUDGED_LENGTH)
  if (suspicion === undefined || isPlaceholder(value) || VERSION.test(value) || OTHER_SYNTAX.test(value)) return false
  if (PATH_OR_URL.test(value)) return /^\/[A-Za-z\d+/]{30,}=*$/.test(value) && looksGenerated(value)
  if (suspicion === 'possible') return looksGenerated(value)
  if (value.length < (suspicion === 'certain' ? 4 : MIN_LENGTH) || describesSecret(value, name)) return false
  if (!isWordlike(value)) return true
  if (suspicion === 'likely') return false
  // With spaces it is a label or a message.
  return /\s/.test(value) ? /phrase$/i.test(name) : value.length >= MIN_LENGTH || /^\d+$/.test(value)
}

/** For a value with no quotes, where a variable's name or the next word of a sentence could stand as well. */
export function isSecretWord(name: string, whole: string): boolean {
  const value = whole.slice(0, JUDGED_LENGTH)
  if (value.length < MIN_LENGTH || !isSecretLiteral(name, value)) return false
  if (MEMBER.test(value)) return value.split('.').some(looksGenerated)
  const isConstant = /^[A-Z]+(?:_[A-Z\d]+)+$/.test(value)
  return !isConstant && (!isWordlike(value) || /\d\d/.test(withoutTerms(value)))
}
