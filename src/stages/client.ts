import { z } from 'zod'
import { bootDsh } from '../harness/boot.ts'
import { BrowserError, findBrowser } from '../harness/page/browser.ts'
import { CONTROL_TIMEOUT_MS, inBareHarness, keptPerHarness } from '../harness/control.ts'
import type { LiveDsh } from '../harness/live-dsh.ts'
import { pageAddress, pageVisitSchema, visitPage, type PageVisit, type Visit } from '../harness/page/visit.ts'
import type { Fault } from '../record/findings.ts'
import { listed } from '../support/wording.ts'
import type { Attempt, InstalledPackage } from './attempt.ts'
import { found, skipped, type Outcome, type Stage } from './stage.ts'

const PAGE_TIMEOUT_MS = 60_000

export const client: Stage = {
  name: 'client',
  needs: 'smoke',
  limitMs: () => 3 * CONTROL_TIMEOUT_MS,

  async inBoot({ live }, attempt) {
    const halves = attempt.packages.filter(({ manifest }) => manifest.dsh.client)
    if (halves.length === 0) return skipped('no browser half')
    const names = halves.map(({ name }) => name)
    const unchecked = (why: string, fix: string, blame: Fault['blame']): Outcome => ({
      ...skipped(why),
      faults: [
        {
          code: 'not-checked',
          blame,
          message: `the browser half of ${listed(names)} was not seen working: ${why}`,
          cause: why,
          fix,
        },
      ],
    })
    const control = await attempt.control()
    if (!control.services.includes('clientModules')) {
      return unchecked(
        `the ${attempt.dsh.profile} profile has no page`,
        'Drive it with `profile: web` or `auto`.',
        'target',
      )
    }
    const served = (await live.ask('page', null))?.clientModules
    if (!served) return skipped('dsh was no longer up')
    const dropped = halves.filter(({ name }) => !served.some(({ id }) => id === name))
    if (dropped.length > 0) return found(...dropped.flatMap((half) => droppedFault(half, attempt)))

    const browser = findBrowser(attempt.job.settings.browserBin)
    const noBrowserFix = 'Install Chrome, Chromium or Edge, or name one with `browserBin`.'
    if (browser === undefined) return unchecked('no browser was found', noBrowserFix, 'environment')
    try {
      const visit = await visitIn(live, browser, attempt)
      if (live.hasExited) return skipped('dsh was no longer up')
      const attachments = visit.screenshot && [{ title: 'The page', contentType: 'image/png', body: visit.screenshot }]
      const isClean = visit.state === 'mounted' && visit.errors.length === 0
      let faults = pageFaults(visit, isClean ? visit : await bareVisit(browser, attempt, false), names)
      // Blame waits for a control from this run.
      if (faults.length > 0) faults = pageFaults(visit, await bareVisit(browser, attempt, true), names)
      if (faults.length > 0) return { faults, attachments }
      if (visit.state !== 'mounted') {
        return {
          ...unchecked(
            "this dsh's own page does not start",
            'Drive it on a dsh whose page starts, such as one from npm.',
            'harness',
          ),
          attachments,
        }
      }
      const refused = visit.refused.length > 0 ? `; requests to ${listed(visit.refused)} were refused` : ''
      return { summary: `the page started with ${listed(names)} active${refused}`, attachments }
    } catch (error) {
      if (error instanceof BrowserError) return unchecked(error.message, noBrowserFix, 'environment')
      throw error
    }
  },
}

function droppedFault({ name }: InstalledPackage, { tree }: Attempt): Fault[] {
  const rows = tree.rows.filter((row) => row.name === name)
  if (rows.length > 0 && rows.every(({ disabled }) => disabled)) {
    return [
      {
        code: 'not-checked',
        blame: 'target',
        message: `the browser half of ${name} belongs to a disabled row`,
        fix: 'Enable the row in an `overlay`.',
      },
    ]
  }
  const fix =
    'Set `dsh.client.platform` to "web", export `./client` and `./package.json`, and insert a row whose `name` is the package.'
  return [
    {
      code: 'client-broken',
      message: `${name} declares a browser half, but dsh drops it and serves none`,
      cause: 'dsh drops the browser half',
      fix,
    },
  ]
}

async function visitIn(live: LiveDsh, executable: string, { context, job }: Attempt): Promise<Visit> {
  const address = await pageAddress(live)
  if (address === undefined) throw new BrowserError('dsh printed no address for its page')
  const timeoutMs = Math.min(PAGE_TIMEOUT_MS, Math.max(job.settings.smokeTimeoutMs, PAGE_TIMEOUT_MS / 2))
  return visitPage(address, {
    executable,
    timeoutMs,
    run: context.run.root,
    signal: context.signal,
    confine: job.settings.confine,
  })
}

const bareVisitSchema = pageVisitSchema.extend({ problem: z.string().optional() })

/** The control's page. It is needed only when the plugin's page shows something wrong. */
async function bareVisit(browser: string, attempt: Attempt, fresh: boolean): Promise<PageVisit> {
  const context = { ...attempt.controlContext(), fresh }
  const { rows } = await attempt.control()
  return keptPerHarness(context, `page in ${browser}`, bareVisitSchema, async () => {
    let visit: PageVisit = { state: 'stuck', complaints: [], errors: [] }
    await inBareHarness(context, (dsh) =>
      bootDsh(dsh, { rows, patchFiles: [], timeoutMs: CONTROL_TIMEOUT_MS }, async ({ live }) => {
        visit = pageVisitSchema.parse(await visitIn(live, browser, attempt))
      }),
    )
    return { ...visit, problem: visit.state === 'stuck' ? 'stuck' : undefined }
  })
}

/** What the page shows that the control's does not. */
export function pageFaults(visit: Omit<Visit, 'screenshot'>, bare: PageVisit, names: string[]): Fault[] {
  const broken = (detail: string): Fault[] => {
    const named = names.some((name) => detail.includes(name))
    return [{ code: 'client-broken', message: named ? detail : `${listed(names)}: ${detail}` }]
  }
  const unserved = visit.scripts.find(
    ({ url, status }) => status >= 400 && names.some((name) => url.includes(`${name}/client.js`)),
  )
  if (unserved) return broken(`its bundle is answered with HTTP ${unserved.status}`)

  const awaitedAnyway = new Set(bare.complaints.flatMap(awaitedServices))
  const complaints = newLines(visit.complaints, bare.complaints).filter((line) => {
    const awaited = awaitedServices(line)
    return awaited.length === 0 || awaited.some((service) => !awaitedAnyway.has(service))
  })
  // A request that we refused is not the page's fault.
  const errors = newLines(visit.errors, bare.errors).filter(
    (line) => visit.refused.length === 0 || !/Failed to fetch|NetworkError|WebSocket/.test(line),
  )
  if (complaints.length > 0) return broken([...complaints.slice(0, 3), ...errors.slice(0, 1)].join('; '))
  if (errors.length > 0) return broken(`in the page, ${errors[0]}`)
  return visit.state !== 'mounted' && bare.state === 'mounted' ? broken('the page does not finish starting') : []
}

/** Counts and ports differ between two visits to the same page. */
function newLines(lines: string[], known: string[]): string[] {
  const shapeOf = (line: string): string => line.replaceAll(/\d+/g, '0')
  const shapes = new Set(known.map(shapeOf))
  return lines.filter((line) => !shapes.has(shapeOf(line)))
}

const awaitedServices = (line: string): string[] =>
  /pending \(waiting for services?: (.+)\)/.exec(line)?.[1]?.split(', ') ?? []
