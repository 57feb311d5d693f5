import { isError } from '../../record/findings.ts'
import { listed } from '../../record/wording.ts'
import type { Attempt } from '../attempt.ts'
import { NOT_REGISTERED } from '../capability.ts'
import { tryWebProfile } from './profile.ts'
import { errorsOf, type Review } from './review.ts'

const MAX_ROUNDS = 6
const VARIABLE =
  /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=\$|env\.|variable )[A-Z][A-Z\d]{2,}\b|\b[A-Z]*(?:APIKEY|TOKEN|SECRET|PASSWORD)\b/g
/** Error codes look like variables, and these others would configure dsh or Node and not the plugin. */
const NO_VARIABLE =
  /^(?:ERR_|MODULE_NOT_FOUND$|NODE_|LD_|DEEPSEEK_|(?:MISSING|INVALID)_|DSH_(?:HOME|TOOLS_MODE|PERMISSION_MODE)$)/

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
    const helped = names.filter((name) => !stillNamed.includes(name))
    if (helped.length === 0) break
    for (const name of helped) needed.add(name)
    attempt = next
  }
  if (needed.size === 0) return first

  const names = listed([...needed])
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
  attempt.addFault('smoke', { code: 'needs-config', message, cause: 'it needs a variable to be set' })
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

function placeholderFor(name: string): string {
  // `.invalid` never resolves, so nothing is sent anywhere.
  if (/(?:URL|URI|ENDPOINT|WEBHOOK)$/.test(name)) return 'https://placeholder.invalid'
  if (name.endsWith('HOST')) return 'placeholder.invalid'
  return name.endsWith('PORT') ? '0' : 'dsh-drive-placeholder'
}
