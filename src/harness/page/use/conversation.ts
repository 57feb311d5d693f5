import { closeDialogs } from './dialogs.ts'
import { DONE, unsure, type StepResult } from './evidence.ts'
import { InputBox } from './input-box.ts'
import { happens, type Walk } from './walk.ts'

/** It starts with `i`, which puts an input box with vi's keys into the mode for typing. */
const DRAFT = 'is it on'
const MESSAGE = 'is anyone there'
/** No command has such a name, and after the space no menu is open from which Enter could pick one. */
const SLASH_MESSAGE = '/no-such-command-here is text'
const FIRST_MESSAGE = 'is this new'
const TURN_LIMIT_MS = 20_000
const MAX_EXPANDED = 8

/** Opens the session as a click in the sidebar does. Plugins often replace the sidebar. */
export async function openSession(walk: Walk, sessionId: string): Promise<boolean> {
  return walk.step({ kind: 'session', action: 'opening a session' }, async () => {
    const isListed = (id: string): boolean => id in window.__dshDrive.service('sessions').list.getSnapshot().byId
    if (!(await happens(walk.page.waitForFunction(isListed, sessionId)))) return unsure('the page does not list it')
    await walk.page.evaluate((id) => window.__dshDrive.service('sessions').open(id), sessionId)
    await walk.settle()
    const messages = walk.slot('conversation.chat.node').locator('> *')
    return (await walk.appears(messages)) ? DONE : walk.missing('its messages do not show')
  })
}

/** Types, deletes and sends, for as long as the input box works. */
export async function converse(walk: Walk): Promise<void> {
  const box = new InputBox(walk)
  const typing = (text: string): string => `typing "${text}" in the input box`
  const erase = (text: string): Promise<boolean> =>
    walk.step({ kind: 'delete', action: `deleting "${text}" from the input box with Backspace` }, () => box.erase())

  if (!(await walk.step({ kind: 'type', action: typing(DRAFT) }, () => box.type(DRAFT)))) return
  await erase(DRAFT)
  // These two open the menus of commands and of references. Nothing is picked from them.
  for (const key of ['/', '@']) {
    const isTyped = await walk.step({ kind: 'menu', action: typing(key) }, async () => {
      const result = await box.type(key)
      // A plugin may take such a key for a menu of its own.
      return result.outcome === 'dead' ? { ...result, outcome: 'unsure' } : result
    })
    if (isTyped) await erase(key)
  }
  const picture = 'The conversation'
  if (!(await walk.step({ kind: 'send', action: sending(MESSAGE), picture }, () => send(walk, box, MESSAGE)))) return
  await walk.step({ kind: 'send-slash', action: sending(SLASH_MESSAGE) }, () => send(walk, box, SLASH_MESSAGE))
}

/** Unfolds the tool calls, whose details are drawn only then. */
export async function expandToolCalls(walk: Walk): Promise<void> {
  await walk.step({ kind: 'expand', action: 'unfolding the tool calls' }, async () => {
    const calls = await walk.slot('tool.call.toolview').all()
    for (const call of calls.slice(-MAX_EXPANDED)) {
      const fold = call.getByRole('button', { expanded: false }).first()
      if (await fold.isVisible()) await walk.click(fold)
    }
    return DONE
  })
}

/** A session with nothing in it yet has a page of its own, and its first turn calls a tool while the page looks on. */
export async function startSession(walk: Walk, besideId: string): Promise<void> {
  const isOpen = await walk.step({ kind: 'new-session', action: 'starting a new session' }, async () => {
    await closeDialogs(walk)
    await walk.page.evaluate(async (id) => {
      const [sessions, workspaces] = [window.__dshDrive.service('sessions'), window.__dshDrive.service('workspaces')]
      const { workspaceId } = await workspaces.create({ path: sessions.list.getSnapshot().byId[id]?.cwd ?? '' })
      sessions.open(await workspaces.connectWorkspace(workspaceId))
    }, besideId)
    return DONE
  })
  const action = `${sending(FIRST_MESSAGE)} in a new session`
  const couldSend = walk.steps.some(({ kind, outcome }) => kind === 'send' && outcome === 'done')
  if (isOpen && couldSend)
    await walk.step({ kind: 'send', action }, () => send(walk, new InputBox(walk), FIRST_MESSAGE))
}

const sending = (text: string): string => `sending "${text}"`

async function send(walk: Walk, box: InputBox, text: string): Promise<StepResult> {
  const sent = await box.send(text)
  if (sent.outcome !== 'done') return sent
  // The first word may be drawn apart, as a command's name is.
  const shown = walk.slot('conversation.view').getByText(text.slice(text.indexOf(' ') + 1))

  if (!(await walk.appears(shown))) return walk.missing('the message does not show in the conversation')
  const isIdle = (): boolean => {
    const { current = '', byId } = window.__dshDrive.service('sessions').list.getSnapshot()
    return !byId[current]?.running
  }
  // Whether turns end is not the page's business.
  await happens(walk.page.waitForFunction(isIdle, undefined, { timeout: TURN_LIMIT_MS }))
  return DONE
}
