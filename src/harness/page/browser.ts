import { existsSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import which from 'which'
import { listenOnLoopback } from '../../sandbox/loopback.ts'
import { describeEnding } from '../../sandbox/process.ts'
import { withSandbox, type SandboxOptions } from '../../sandbox/sandbox.ts'

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'chrome',
  'msedge',
]
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge']
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe']

/** The browser that `browserBin` names, or else a Chrome, Chromium or Edge of this machine. */
export function findBrowser(browserBin?: string): string | undefined {
  const onPath = (name: string): readonly string[] => which.sync(name, { nothrow: true, all: true }) ?? []
  if (browserBin !== undefined) return onPath(browserBin)[0]
  const { PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles86, LOCALAPPDATA } = process.env
  const installed = [
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...[PROGRAMFILES, programFiles86, LOCALAPPDATA].flatMap((folder) =>
      folder ? WINDOWS_APPS.map((app) => join(folder, app)) : [],
    ),
  ]
  return NAMES.flatMap(onPath)[0] ?? installed.find(existsSync)
}

/** The browser did not start. That says nothing about the page. */
export class BrowserError extends Error {}

export interface BrowserOptions extends Pick<SandboxOptions, 'run' | 'signal' | 'confine'> {
  executable: string
  /** The one `host:port` that the page may reach. */
  allowedHost: string
  timeoutMs: number
}

/** Chromium aborts if the path of its socket in the temp folder is over 107 bytes. A relative one never is. */
const SHORT_TEMP = process.platform === 'linux' ? ['env', 'TMPDIR=.'] : []

/** Runs `work` on a blank page of a headless browser, which is started and ended like any other child. */
export async function withPage<T>(
  { executable, allowedHost, timeoutMs, ...options }: BrowserOptions,
  work: (page: Page) => Promise<T>,
): Promise<T> {
  // Every other address, loopback included, goes to a proxy that hangs up. That covers workers and WebSockets too.
  const deadEnd = createServer((socket) => socket.destroy())
  const proxyPort = await listenOnLoopback(deadEnd)
  return withSandbox(options, async (sandbox) => {
    const flags = [
      '--headless',
      '--remote-debugging-port=0',
      `--user-data-dir=${sandbox.path('browser')}`,
      `--proxy-server=127.0.0.1:${proxyPort}`,
      `--proxy-bypass-list=<-loopback>;${allowedHost}`,
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-extensions',
      '--disable-gpu',
      '--disable-dev-shm-usage',
      '--password-store=basic',
      '--use-mock-keychain',
      // The browser's own sandbox cannot start for root, or inside ours.
      ...(process.getuid?.() === 0 || options.confine ? ['--no-sandbox'] : []),
    ]
    const endpoint = Promise.withResolvers<string>()
    const child = sandbox.start([...SHORT_TEMP, executable, ...flags, 'about:blank'], {
      timeoutMs,
      onOutput: () => {
        const url = /DevTools listening on (ws:\S+)\s/.exec(child.soFar('stderr'))?.[1]
        if (url) endpoint.resolve(url)
      },
    })
    void child.result.then((result) =>
      endpoint.reject(
        new BrowserError(`${executable} ${describeEnding(result)}: ${result.stderr.trim().split('\n')[0]}`),
      ),
    )
    const [{ chromium }, url] = await Promise.all([import('playwright-core'), endpoint.promise])
    const browser = await chromium.connectOverCDP(url, { timeout: timeoutMs, artifactsDir: sandbox.path('tmp') })
    try {
      return await work(await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' }))
    } finally {
      child.kill()
      await browser.close()
    }
  }).finally(() => deadEnd.close())
}
