import { isSameRow, rowLabel } from '../harness/dump.ts'
import { causeText, journalFailures } from '../harness/load-failures.ts'
import type { Cause } from '../harness/probe/protocol.ts'
import type { Fault } from '../record/findings.ts'
import { counted, listed } from '../support/wording.ts'
import { placeIn } from './checks/row-faults.ts'
import { activeOwnRows } from './smoke.ts'
import { skipped, type Outcome, type Stage } from './stage.ts'

export const unload: Stage = {
  name: 'unload',
  needs: 'smoke',
  limitMs: ({ settings }) => settings.smokeTimeoutMs,

  async inBoot({ live, evidence }, attempt) {
    // A group is unloaded through its members.
    const rows = activeOwnRows(evidence, attempt).filter(({ name }) => !name.startsWith('cordis:'))
    if (rows.length === 0) return skipped('the plugin has no active row of its own')
    const isOwn = (row: { id?: string; name: string } | undefined): boolean =>
      row !== undefined && rows.some((own) => isSameRow(own, row))
    const control = await attempt.control()

    const beforeUnload = (await live.journal()).length
    const unloaded = await live.ask('unload', { rows: rows.map(({ id, name }) => ({ id, name })) })
    if (!unloaded) return leaks(['unloading did not finish'])
    const duringUnload = (await live.journal()).slice(beforeUnload)
    // A disposer's error only reaches the log.
    const logged = duringUnload.flatMap((entry) =>
      entry.type === 'log' && entry.isError && !entry.byPlugin && isOwn(entry.row) ? entry.causes : [],
    )
    const thrown = [...unloaded.errors, ...logged]
    // A row that was patched or overlaid stays loaded, and a new tool may be its. The reload shows a leak then.
    const { tree } = attempt
    const onlyOwnRows =
      tree.patchedRows.length === 0 &&
      attempt.job.settings.overlay === undefined &&
      tree.rows.length === control.rows.length + tree.ownRows.length
    const survivors = onlyOwnRows ? unloaded.globalTools.filter((name) => !control.globalTools.includes(name)) : []
    const problems = [
      ...unloaded.hung.map((id) => `a disposer of row ${id} did not finish within 5 s`),
      ...thrown.slice(0, 1).map((cause) => `a disposer throws: ${described(cause)}`),
      ...(survivors.length > 0
        ? [`still registered after the unload: tool ${listed(survivors.map((name) => `"${name}"`))}`]
        : []),
    ]
    if (unloaded.hung.length > 0 || survivors.length > 0) return leaks(problems)

    const reloaded = await live.ask('reload', null)
    if (!reloaded) return leaks([...problems, 'the reload did not finish'])
    attempt.reloadMs = reloaded.durationMs
    const failures = journalFailures((await live.journal()).slice(beforeUnload + duringUnload.length)).filter(
      ({ row }) => isOwn(row),
    )
    const inactive = reloaded.snapshot.rows.filter((row) => isOwn(row) && row.state !== 'active')
    const [reloadProblem] = [
      ...failures.map(({ message, stack }) => message + placeIn(stack, message)),
      ...reloaded.errors.map(described),
      ...inactive.map((row) => `row ${rowLabel(row)} is ${row.state}`),
    ]
    if (reloadProblem !== undefined) problems.push(`the reload fails: ${reloadProblem}`)
    else if (reloaded.strayEffects.length > 0)
      problems.push(`registered on the root and never removed: ${listed([...new Set(reloaded.strayEffects)])}`)
    return problems.length > 0 ? leaks(problems) : { summary: `${counted(rows.length, 'row')} unloaded and reloaded` }
  },
}

const described = (cause: Cause): string => causeText(cause) + placeIn(cause.stack)

function leaks(messages: string[]): Outcome {
  return { status: 'fail', faults: messages.map((message): Fault => ({ code: 'unload-leak', message })) }
}
