import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '../../src/harness/page/browser.ts'
import { skippedStage } from '../../src/record/assemble.ts'
import { ReportStore } from '../../src/record/store.ts'
import { cli } from '../support/cli.ts'
import { available } from '../support/needs.ts'
import { madeUpDrive, madeUpMatrix } from '../support/records.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const MARKUP = '</script><img src=x onerror="document.title=1"><!--'
const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
)

describe.runIf(available('a browser', findBrowser()))('the page of 10,000 drives', () => {
  let browser
  let url

  beforeAll(async () => {
    const [source, out] = [scratch(), scratch()]
    const client = { ...skippedStage('the page broke'), status: 'fail', outputTail: MARKUP, screenshot: 'yes' }
    const odd = madeUpDrive(MARKUP, [{ code: 'client-broken', stage: 'client', message: MARKUP }], {
      stages: { client },
    })
    const lostExport = [{ code: 'import-failed', message: 'no export named x', cause: 'an export is gone' }]
    const rows = Array.from({ length: 9999 }, (_, index) => {
      const [plugin, isNew] = [Math.floor(index / 2), index % 2 === 1]
      const { row } = madeUpDrive(`plugin-${plugin}`, isNew && plugin % 100 === 0 ? lostExport : 'pass', {
        harness: isNew ? '2.0.0' : '1.0.0',
      })
      return { ...row, runId: undefined }
    })
    const store = new ReportStore(source)
    const inUse = `screenshots/${odd.row.runId}-1.png`
    await store.saveRecord({ ...odd.record, screenshots: [{ title: MARKUP, path: inUse }] })
    await store.saveMatrix(madeUpMatrix([odd.row, ...rows], { skipped: [{ id: MARKUP, reason: MARKUP }] }))
    writeTree(source, { [`screenshots/${odd.row.runId}.png`]: PIXEL, [inUse]: PIXEL })
    await cli(['merge', source, '--out', out])
    // Alone in its folder, it can lean on no other file.
    url = pathToFileURL(join(scratch({ 'page.html': readFileSync(join(out, 'matrix.html')) }), 'page.html')).href
    browser = await chromium.launch({ executablePath: findBrowser() })
  })
  afterAll(() => browser?.close())

  async function open({ hash = '', colorScheme = 'light' } = {}) {
    const page = await browser.newPage({ colorScheme, offline: true })
    const problems = []
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('console', (message) => problems.push(message.text()))
    onTestFinished(async () => {
      await page.close()
      expect(problems).toEqual([])
    })
    await page.goto(url + hash)
    return page
  }
  const countOn = (page) => page.getByRole('status').textContent()

  test('is searched and filtered, and a filtered view has an address', async () => {
    const page = await open()
    expect([await countOn(page), await page.locator('tbody tr').count()]).toEqual(['5001 of 5001 targets', 200])
    await page.getByRole('checkbox', { name: 'fail 51' }).check()
    expect(await countOn(page)).toBe('51 of 5001 targets')
    await page.getByLabel('Cause').selectOption({ label: '50 × import-failed on 2.0.0: an export is gone' })
    await page.getByRole('searchbox').fill('PLUGIN-49 export')
    expect(await page.getByRole('rowheader').allTextContents()).toEqual(['plugin-4900'])
    expect(await countOn(await open({ hash: new URL(page.url()).hash }))).toBe('1 of 5001 targets')
  })

  test('is worked by keyboard alone', async () => {
    const page = await open()
    await page.keyboard.press('/')
    await page.keyboard.type('plugin-30')
    for (const key of ['Enter', 'ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key)
    expect(await page.getByRole('dialog').textContent()).toMatch(
      /plugin-300 on dsh 2.0.0 fail.*no export named x.*Fix: /s,
    )
    for (const key of ['Escape', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
    expect(await page.getByRole('dialog').getByRole('heading').textContent()).toBe('plugin-301 on dsh 2.0.0 pass')
  })

  test("shows a drive's stages, output and screenshots, with markup as text", async () => {
    const page = await open()
    await page.getByRole('row', { name: MARKUP }).getByRole('button').click()
    expect(await page.locator('dialog .stage strong').allTextContents()).toEqual([
      'install',
      'config',
      'smoke',
      'client',
      'uninstall',
      'cleanup',
    ])
    expect(await page.locator('dialog pre').textContent()).toBe(MARKUP)
    expect(await page.locator('figcaption').allTextContents()).toEqual([MARKUP, 'The page as it starts'])
    await expect
      .poll(() => page.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth)))
      .toEqual([1, 1])
  })

  test('follows the colour scheme', async () => {
    const backgroundIn = async (colorScheme) =>
      (await open({ colorScheme })).locator('body').evaluate((body) => getComputedStyle(body).backgroundColor)
    expect([await backgroundIn('light'), await backgroundIn('dark')]).toEqual(['rgb(255, 255, 255)', 'rgb(20, 23, 28)'])
  })
})
