import { describe, expect, test } from 'vitest'
import { breakText, sinceText } from '../../reporters/history.ts'
import { skippedStage } from '../../src/record/assemble.ts'
import { breaksOf } from '../../src/record/breaks.ts'
import { withHistory } from '../../src/record/history.ts'
import { pruneStore } from '../../src/record/prune.ts'
import { ReportStore } from '../../src/record/store.ts'
import { fromNpm, madeUpDrive, madeUpMatrix, storeDrives } from '../support/records.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const dateOf = (day) => `2030-01-0${day}T00:00:00.000Z`

const driveOn = (day, [outcome, { id = 'notes', version = '1.0.0', drive = '0.1.0', ...options } = {}]) =>
  madeUpDrive(id, outcome, {
    target: fromNpm(`dsh-${id}`, version),
    run: { finishedAt: dateOf(day), pluginVersion: drive },
    ...options,
  })

async function run(store, day, given, baseline) {
  const { record, row } = driveOn(day, given)
  const matrix = await withHistory(madeUpMatrix([row], { createdAt: dateOf(day) }), store, baseline)
  await store.saveRecord(record)
  await store.saveMatrix(matrix)
  return matrix
}

/** The last matrix of a run on each day from the first of January. */
async function after(runs, store = new ReportStore(scratch())) {
  let matrix
  for (const [index, given] of runs.entries()) matrix = await run(store, index + 1, given)
  return matrix
}
const storyOf = ({ rows: [row] }) => sinceText(row)
const FROM_THE_SECOND = 'Failing since 2 Jan 2030; before that it passed. '

describe('since when a drive fails', () => {
  test.for([
    [{ version: '1.1.0' }, 'What changed then: the plugin (1.0.0 → 1.1.0).'],
    [{ harness: '2.0.0' }, 'What changed then: dsh (1.0.0 → 2.0.0).'],
    [{ drive: '0.2.0' }, 'What changed then: dsh-drive (0.1.0 → 0.2.0).'],
    [{ stages: { use: skippedStage('') } }, 'What changed then: the checks that ran.'],
    [{ version: '1.1.0', harness: '2.0.0' }, 'What changed then: the plugin (1.0.0 → 1.1.0) and dsh (1.0.0 → 2.0.0).'],
    [{}, 'The plugin, dsh and dsh-drive were the same, so look at its dependencies, the settings or the machine.'],
  ] as const)('after %j', async ([change, text]) => {
    const later = { version: '3.0.0', harness: '3.0.0' }
    expect(storyOf(await after([['pass'], ['fail', change], ['fail', later]]))).toBe(FROM_THE_SECOND + text)
  })

  test('a commit or a folder that changes counts, though the version stays', async () => {
    const { resolved } = fromNpm('dsh-notes', '1.0.0')
    const story = async (kind, one, other) =>
      storyOf(
        await after([
          ['pass', { target: { kind, resolved, content: one } }],
          ['fail', { target: { kind, resolved, content: other } }],
        ]),
      )
    expect(await story('repo', 'a'.repeat(40), 'b'.repeat(40))).toContain('the plugin (aaaaaaa → bbbbbbb).')
    expect(await story('path', 'one', 'other')).toContain('What changed then: the plugin.')
    expect(await story('path', 'one', 'one')).toContain('were the same')
  })

  test('a plugin that was never fetched is not said to be the same', async () => {
    expect(storyOf(await after([['pass'], ['fail', { target: { kind: 'npm' } }]]))).toBe(
      `${FROM_THE_SECOND}Whether the plugin changed was not recorded.`,
    )
  })

  test('runs with no verdict, without the drive, or on another harness do not interrupt it', async () => {
    const between = [['unknown'], ['pass', { id: 'other' }], ['pass', { harness: '0.9.0' }]]
    expect(storyOf(await after([['pass'], ['fail'], ...between, ['fail']]))).toContain(FROM_THE_SECOND)
  })

  test('a better verdict does', async () => {
    expect(storyOf(await after([['fail'], ['partial'], ['fail']]))).toContain('3 Jan 2030; before that it was partial')
    expect((await after([['fail'], ['pass']])).rows[0].since).toBeUndefined()
  })

  test('a first run has nothing to tell, and the next one claims no more than it knows', async () => {
    expect(storyOf(await after([['fail']]))).toBeUndefined()
    expect(storyOf(await after([['fail'], ['fail']]))).toBe('Failing since 1 Jan 2030, the earliest run that is known.')
  })

  test('a record that is reused after a pass fails from that run on', async () => {
    const old = { reused: true, run: { finishedAt: dateOf(1) } }
    expect(storyOf(await after([['fail'], ['pass', { version: '2.0.0' }], ['fail', old]]))).toContain('since 3 Jan')
  })

  test('it outlasts `clean --keep` and a damaged matrix, and comes along with a baseline', async () => {
    const store = new ReportStore(scratch())
    const baseline = await after([['pass'], ['fail'], ['fail']], store)
    await pruneStore(store, 1)
    writeTree(store.folder, { [`matrices/tdm_${'f'.repeat(24)}.json`]: '{"createdAt": "2031' })
    expect(storyOf(await run(store, 4, ['fail']))).toContain(FROM_THE_SECOND)
    expect(storyOf(await run(new ReportStore(scratch()), 4, ['fail'], baseline))).toContain(FROM_THE_SECOND)
  })

  test('matrices that do not say what was tested are read with their records', async () => {
    const store = new ReportStore(scratch())
    for (const [index, given] of [['pass'], ['fail', { version: '1.1.0' }], ['fail']].entries()) {
      const { record, row } = driveOn(index + 1, given)
      const older = { ...row, version: undefined, date: undefined, driveVersion: undefined }
      await storeDrives(store.folder, [{ record, row: older }], { createdAt: dateOf(index + 1) })
    }
    expect(storyOf(await run(store, 4, ['fail']))).toBe(
      `${FROM_THE_SECOND}What changed then: the plugin (1.0.0 → 1.1.0).`,
    )
  })
})

describe('the first harness that breaks a plugin', () => {
  const told = (matrix) => breaksOf(matrix).map(breakText)
  const across = (outcomes, options = {}) =>
    told({
      rows: Object.entries(outcomes).map(([harness, it]) => driveOn(1, [it, { harness, ...options[harness] }]).row),
    })

  test('goes by version, and not by the order of the flags', () => {
    expect(across({ '0.10.0': 'fail', '0.9.0-rc.10': 'fail', '0.9.0-rc.2': 'pass', '0.1.0': 'pass' })).toEqual([
      'dsh 0.9.0-rc.10 is the first that breaks it: it passes on 0.9.0-rc.2.',
    ])
  })

  test('is not claimed to be the first across one that gave no verdict', () => {
    expect(across({ '1.0.0': 'pass', '2.0.0': 'unknown', '3.0.0': 'fail' })).toEqual([
      'dsh 3.0.0 is the first that is known to break it: it passes on 1.0.0, and 2.0.0 gave no verdict.',
    ])
  })

  test('is only one, where a later harness mends it and the next breaks it again', () => {
    expect(across({ '1.0.0': 'pass', '2.0.0': 'fail', '3.0.0': 'pass', '4.0.0': 'fail' })).toEqual([
      'dsh 2.0.0 is the first that breaks it: it passes on 1.0.0.',
      'dsh 4.0.0 breaks it again: it passes on 3.0.0.',
    ])
  })

  test('is named though the failure was expected', () => {
    expect(across({ '1.0.0': 'pass', '2.0.0': 'fail' }, { '2.0.0': { expect: ['fail'] } })).toHaveLength(1)
  })

  test('is none where the older one is worse, the plugin differs, or only a check could not run', () => {
    const prevented = [{ code: 'not-checked', blame: 'harness', stage: 'client', message: 'no page' }]
    expect([
      across({ '1.0.0': 'fail', '2.0.0': 'pass' }),
      across({ '1.0.0': 'pass', '2.0.0': 'fail' }, { '2.0.0': { version: '1.1.0' } }),
      across({ '1.0.0': 'pass', '2.0.0': prevented }),
    ]).toEqual([[], [], []])
  })

  test('is found across runs, if nothing else changed', async () => {
    const second = async (change) => told(await after([['pass'], ['fail', change]]))
    expect(await second({ harness: '2.0.0' })).toEqual(['dsh 2.0.0 is the first that breaks it: it passes on 1.0.0.'])
    expect([await second({ harness: '2.0.0', version: '1.1.0' }), await second({ harness: '0.9.0' })]).toEqual([[], []])
  })
})
