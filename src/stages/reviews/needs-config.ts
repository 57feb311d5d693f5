import { randomInt } from 'node:crypto'
import { isError, type Fault } from '../../record/findings.ts'
import { listed } from '../../support/wording.ts'
import type { Attempt } from '../attempt.ts'
import { NOT_REGISTERED } from '../capability.ts'
import { tryWebProfile } from './profile.ts'
import { errorsOf, signatureOf, type Review } from './review.ts'

const MAX_ROUNDS = 6
const VARIABLE =
  /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=\$|env\.|variable )[A-Z][A-Z\d]{2,}\b|\b[A-Z]*(?:APIKEY|TOKEN|SECRET|PASSWORD)\b/g
/** Error codes look like variables, and these others would configure dsh or Node and not the plugin. */
const NO_VARIABLE =
  /^(?:ERR_|MODULE_NOT_FOUND$|NODE_|LD_|DEEPSEEK_(?:API_KEY|\w*BASE_URL)$|(?:MISSING|INVALID)_|DSH_(?:HOME|TOOLS_MODE|PERMISSION_MODE)$)/

/** `JSON.parse` quotes only the first ten characters. */
const REFUSAL =
  /dsh-drive-(?:placeholder|")|placeholder\.invalid|\b(?:40[13]|123456|ECONNREFUSED|EADDRINUSE)\b|unauthori[sz]ed/i
const SCHEMES: [RegExp, string][] = [
  [/REDIS/, 'redis'],
  [/MONGO/, 'mongodb'],
  [/MYSQL/, 'mysql'],
  [/POSTGRES|DATABASE|(?:^|_)(?:PG|DB)_/, 'postgres'],
]

/** A failure that names a variable which is not set gets a placeholder in it, to see whether that was all. */
export const tryPlaceholders: Review = async (first, again) => {
  let attempt = first
  const needed = new Set<string>()
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const names = unsetVariables(attempt)
    if (names.length === 0) break
    const placeholders = {
      ...attempt.variation.placeholders,
      ...Object.fromEntries(names.map((name) => [name, placeholderFor(name)])),
    }
    const next = await tryWebProfile(await again(attempt, { placeholders }), again)
    const stillNamed = namesIn(next)
    // A plugin that now says something else of the variable has read it.
    const helped = names.filter((name) => !stillNamed.includes(name) || saidOf(name, next) !== saidOf(name, attempt))
    if (helped.length === 0) break
    for (const name of helped) needed.add(name)
    attempt = next
  }
  if (needed.size === 0) return first

  const names = listed([...needed])
  const cause = 'it needs a variable to be set'
  const refusal = errorsOf(attempt).find((fault) => fault.stage === 'smoke' && refusesPlaceholder(fault, needed))
  if (refusal) {
    const message = `the plugin needs ${names} to be set, and does not load with a placeholder: ${refusal.message}`
    attempt.reviseFaults((fault) => [
      fault.message === refusal.message ? { code: 'needs-config', severity: 'unknown', message, cause } : fault,
    ])
    return attempt
  }
  // A placeholder is enough to load, but no service will accept it.
  attempt.reviseFaults((fault) => {
    const isCall = fault.code === 'capability-failed' && fault.cause !== NOT_REGISTERED
    return [
      isCall
        ? {
            code: 'not-checked',
            blame: 'target',
            message: `with a placeholder in ${names}, ${fault.message}`,
            fix: 'Give the real value with `forwardEnv`.',
          }
        : fault,
    ]
  })
  const loads = !attempt.faults.some((fault) => isError(fault) && fault.stage === 'smoke')
  const message = `the plugin needs ${names} to be set; with a placeholder it ${loads ? 'loads' : 'gets further'}`
  attempt.addFault('smoke', { code: 'needs-config', message, cause })
  return attempt
}

function namesIn(attempt: Attempt): string[] {
  const messages = errorsOf(attempt).flatMap(({ stage, code, message }) =>
    ['install', 'cases', 'bench'].includes(stage) || code === 'module-not-found' || code === 'env-stripped'
      ? []
      : [message],
  )
  return [...new Set(messages.join('\n').match(VARIABLE))]
}

function unsetVariables(attempt: Attempt): string[] {
  const environment = attempt.sandbox.environment()
  return namesIn(attempt)
    .filter((name) => !NO_VARIABLE.test(name) && !environment[name])
    .slice(0, 16)
}

function saidOf(name: string, attempt: Attempt): string {
  const about = errorsOf(attempt).filter(({ message }) => message.includes(name))
  return about.map(({ code, message }) => signatureOf({ code, message })).join()
}

/** Whether the error is about the value that we made up, and so says nothing of the plugin. */
function refusesPlaceholder({ message }: Fault, names: Set<string>): boolean {
  return REFUSAL.test(message) || [...names].some((name) => message.includes(name))
}

function placeholderFor(name: string): string {
  // `.invalid` never resolves, so nothing is sent anywhere.
  if (/(?:URL|URI|ENDPOINT|WEBHOOK)$/.test(name)) {
    const [, scheme = 'https'] = SCHEMES.find(([pattern]) => pattern.test(name)) ?? []
    return `${scheme}://placeholder.invalid`
  }
  if (name.endsWith('HOST')) return 'placeholder.invalid'
  if (/(?:^|_)PORT$/.test(name)) return String(randomInt(20_000, 32_000))
  return /_(?:IDS?|MS|SECONDS|TIMEOUT|LIMIT|COUNT|SIZE)$/.test(name) ? '123456' : 'dsh-drive-placeholder'
}
