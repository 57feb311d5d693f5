import type { CDPSession, Page } from 'playwright-core'
import { LATE, within } from '../../live-dsh.ts'
import { unsure, type StepResult } from './evidence.ts'

/** For all the steps together. A healthy page takes a tenth of it on a busy machine. */
export const WALK_LIMIT_MS = 240_000
/** A page that cannot add two numbers in this time has frozen, unless it was slow before. */
const FROZEN_AFTER_MS = 20_000
const SLOW_MS = 5000
/** The browser has no graphics card, so a scene that is smooth for a user can take seconds a frame. */
const STEP_IN_3D_MS = 8000
const EVERY_MS = 2000

/** Tells a page that has frozen from one that is slow, and ends the walk through either. */
export class Pulse {
  isOver = false

  readonly #page: Page
  readonly #debugger: CDPSession
  readonly #deadline = Date.now() + WALK_LIMIT_MS
  #draws3d = false
  #wasSlow = false
  #hasStarted = false

  private constructor(page: Page, session: CDPSession) {
    this.#page = page
    this.#debugger = session
  }

  static async of(page: Page): Promise<Pulse> {
    const pulse = new Pulse(page, await page.context().newCDPSession(page))
    await page.exposeFunction('__dshDriveDraws3d', () => (pulse.#draws3d = true))
    return pulse
  }

  /** The work's result, or the reason why there will be none. */
  async during(work: Promise<StepResult>): Promise<StepResult> {
    const startedAt = Date.now()
    for (;;) {
      const result = await within(EVERY_MS, work)
      // Work that failed may only have timed out on a frozen page.
      const ending = result !== LATE && result.outcome === 'done' ? undefined : await this.#ending(startedAt)
      this.isOver = ending !== undefined
      if (ending) return ending
      if (result === LATE) continue
      this.#hasStarted = true
      return result
    }
  }

  /** What `read` gives, or nothing if the page fails to answer. */
  async briefly<T>(read: () => Promise<T>): Promise<T | undefined> {
    const seen = await within(
      FROZEN_AFTER_MS,
      read().catch(() => undefined),
    )
    return seen === LATE ? undefined : seen
  }

  async #ending(stepStartedAt: number): Promise<StepResult | undefined> {
    const askedAt = Date.now()
    const hasAnswered =
      (await within(
        FROZEN_AFTER_MS,
        this.#page.evaluate('1 + 1').catch(() => {}),
      )) !== LATE
    // Stopping the script that never ends lets the page be pictured.
    if (!hasAnswered) this.#debugger.send('Runtime.terminateExecution').catch(() => {})
    if (this.#draws3d && this.#hasStarted && Date.now() - stepStartedAt > STEP_IN_3D_MS)
      return unsure('the page draws in 3D, which is too slow with no graphics card')
    if (!hasAnswered && !this.#wasSlow && !this.#draws3d) return { outcome: 'frozen', seen: 'the page stops answering' }
    this.#wasSlow ||= this.#hasStarted && Date.now() - askedAt > SLOW_MS
    return hasAnswered && Date.now() < this.#deadline ? undefined : unsure('the page is too slow here')
  }
}
