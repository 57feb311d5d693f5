import { createServer } from 'node:net'
import { once } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import { controlOf } from '../../harness/control.ts'
import { isError } from '../../record/findings.ts'
import type { Attempt } from '../attempt.ts'
import { takeTurn } from '../boot-turns.ts'
import { errorsOf, type Review } from './review.ts'

/** A control kept from an earlier run may no longer be true, so blame waits for one from this run. */
export const confirmControl: Review = async (attempt, again) => {
  const fromBoot = attempt.faults.some(
    (fault) => isError(fault) || fault.code === 'unclean-exit' || fault.code === 'unload-leak',
  )
  if (!fromBoot || attempt.variation.freshControl) return attempt
  const fresh = await controlOf({ ...attempt.controlContext(), fresh: true })
  const isSame = isDeepStrictEqual(asStored(fresh), asStored(await attempt.control()))
  return isSame ? attempt : again(attempt, { freshControl: true })
}

const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value))

export const retryNetwork: Review = async (attempt, again) => {
  if (attempt.job.harness.unavailable || !attempt.faults.some(({ code }) => code === 'network')) return attempt
  const second = await again(attempt, {})
  const install = second.outcomes.get('install')
  if (install) install.attempts = (install.attempts ?? 1) + (attempt.outcomes.get('install')?.attempts ?? 1)
  return second
}

/** A port that another drive or another program holds is not the plugin's fault. */
export const freePorts: Review = async (attempt, again) => {
  if (attempt.variation.alone || busyPort(attempt) === undefined) return attempt
  const alone = await again(attempt, { alone: true })
  const port = busyPort(alone)
  const { run, signal } = attempt.context
  if (port === undefined || (await takeTurn(run.root, true, signal, () => isFree(port)))) return alone
  const fix = 'Stop that program, or give the plugin another port with `config` or `env`.'
  alone.reviseFaults((fault) => [
    isError(fault) && fault.stage !== 'install'
      ? { code: 'machine-fault', message: `port ${port} is held by another program: ${fault.message}`, fix }
      : fault,
  ])
  return alone
}

function busyPort(attempt: Attempt): number | undefined {
  const faults = [...errorsOf(attempt), ...attempt.faults.filter(({ stage }) => stage === 'unload')]
  if (faults.length === 0) return undefined
  const { result, journal } = attempt.smoke?.ending ?? {}
  const text = JSON.stringify([faults, journal, result?.output])
  const port = /EADDRINUSE[^"]{0,80}?:(\d{2,5})\b|port (\d{2,5}) is (?:already )?(?:in use|taken|busy)/i.exec(text)
  return port ? Number(port[1] ?? port[2]) : undefined
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer()
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
    await once(server.close(), 'close')
    return true
  } catch {
    return false
  }
}
