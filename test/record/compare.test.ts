import { describe, expect, test } from 'vitest'
import { baselineOf, compareMatrices } from '../../src/record/compare.ts'
import { exitCodeOf, exitCodeOfDiff, failsTheRun } from '../../src/record/exit-code.ts'
import { skippedStage } from '../../src/record/assemble.ts'
import { madeUpMatrix, madeUpRow } from '../support/records.ts'

const changesOf = (before, after) =>
  Object.entries(compareMatrices({ rows: before }, { rows: after }).comparison).flatMap(([kind, changes]) =>
    Array.isArray(changes) ? changes.map(() => kind) : [],
  )

/** The exit code of a run with this baseline, which `diff` and the drives' tests must agree with. */
function gate(before, after) {
  const { comparison, rows } = compareMatrices({ rows: before }, { rows: after })
  const exitCode = exitCodeOf(JSON.parse(JSON.stringify(madeUpMatrix(rows))))
  expect(exitCodeOfDiff(comparison)).toBe(exitCode)
  expect(rows.some(failsTheRun)).toBe(exitCode === 1)
  return exitCode
}

test('a comparison sorts targets, across harnesses too, and unknown is never a regression', () => {
  const side = (harness, verdicts) =>
    madeUpMatrix(Object.entries(verdicts).map(([id, verdict]) => madeUpRow(id, verdict, { harness })))
  const {
    comparison: { compared, total, ...comparison },
  } = compareMatrices(
    side('1.0.0', {
      same: 'pass',
      broke: 'pass',
      sank: 'partial',
      healed: 'fail',
      sick: 'fail',
      offline: 'pass',
      found: 'unknown',
      left: 'pass',
    }),
    side('2.0.0', {
      same: 'pass',
      broke: 'partial',
      sank: 'fail',
      healed: 'pass',
      sick: 'fail',
      offline: 'unknown',
      found: 'fail',
      came: 'fail',
    }),
  )
  const names = Object.entries(comparison).map(([kind, changes]) => [
    kind,
    changes.map(({ before, after }) => (after ?? before).id),
  ])
  expect(Object.fromEntries(names)).toEqual({
    regressed: ['broke', 'sank'],
    newlyChecked: [],
    fixed: ['healed'],
    stillFailing: ['sick'],
    unknown: ['offline', 'found'],
    new: ['came'],
    gone: ['left'],
  })
  expect([compared, total]).toEqual([5, 8])
})

test.for([
  ['auto', 'headless', ['regressed']],
  ['headless', 'auto', ['regressed']],
  ['auto', 'web', ['new']],
])('a headless pass under the profile %s, then a fail under %s', ([before, after, changes]) => {
  expect(
    changesOf([madeUpRow('a', 'pass', { profile: before })], [madeUpRow('a', 'fail', { profile: after })]),
  ).toEqual(changes)
})

test('an entry is followed when it loses its name to a namesake, and when it gets it back', () => {
  const named = [madeUpRow('notes', 'pass', { spec: 'ours' })]
  const unnamed = [madeUpRow('theirs', 'fail', { spec: 'theirs' }), madeUpRow('ours', 'pass', { spec: 'ours' })]
  expect([changesOf(named, unnamed), changesOf(unnamed, named)]).toEqual([['new'], ['gone']])
})

describe('a target whose id has changed', () => {
  const tarball = (spec, verdict, fields) => ({
    ...madeUpRow(
      spec
        .split('/')
        .at(-1)
        .replace(/\.t[a-z.]+$/, ''),
      verdict,
      { spec },
    ),
    kind: 'tarball',
    ...fields,
  })
  const npm = (spec, verdict, id = spec) => ({ ...madeUpRow(id, verdict, { spec }), kind: 'npm' })
  const folder = (id, verdict) => ({ ...madeUpRow(id, verdict), package: 'dsh-notes' })

  test.for([
    [tarball('./dsh-notes-1.2.0.tgz'), tarball('./dsh-notes-1.3.0.tgz', 'fail')],
    [tarball('./old/dsh-notes-1.3.0-rc.1.tgz'), tarball('./new/dsh-notes-1.3.0.tgz', 'fail')],
    [tarball('https://example.com/o/r/v1.0.0.tar.gz'), tarball('https://example.com/o/r/v1.1.0.tar.gz', 'fail')],
    [tarball('./build-7.tgz', 'pass', { package: 'a' }), tarball('./build-8.tgz', 'fail', { package: 'a' })],
    [npm('@acme/notes@1.0.0', 'pass', '@acme/notes'), tarball('./acme-notes-1.1.0.tgz', 'fail')],
    [npm('dsh-notes@1.0.0'), npm('dsh-notes@next', 'fail', 'dsh-notes')],
    [folder('v1'), folder('v2', 'fail')],
    [folder('notes'), tarball('https://example.com/dsh-notes-2.0.0.tgz?raw=1', 'fail')],
  ])('is followed: $0.target, then $1.target', ([before, after]) => {
    expect([changesOf([before], [after]), gate([before], [after])]).toEqual([['regressed'], 1])
  })

  test.for([
    [tarball('./dsh-notes-1.2.0.tgz'), tarball('./dsh-notes-pro-1.2.0.tgz', 'fail')],
    [tarball('./build-7.tgz', 'pass', { package: 'a' }), tarball('./build-8.tgz', 'fail', { package: 'b' })],
    [npm('@acme/notes@1.0.0'), npm('@other/notes@1.0.0', 'fail')],
  ])('is not taken for another package: $0.target, then $1.target', ([before, after]) => {
    expect(changesOf([before], [after])).toEqual(['new', 'gone'])
  })

  test('a fork, or the same spec with other settings, is new beside its original', () => {
    const original = folder('notes')
    expect(changesOf([original], [original, folder('fork', 'fail')])).toEqual(['new'])
    const plain = npm('dsh-notes@1.0.0', 'pass', 'plain')
    expect(changesOf([plain], [plain, npm('dsh-notes@1.0.0', 'fail', 'keyed')])).toEqual(['new'])
  })

  test('each of two versions is held against the one that it follows', () => {
    const before = [npm('a@2.0.0', 'fail'), npm('a@1.0.0', 'pass'), npm('a@10.0.0', 'pass')]
    expect(changesOf(before, before)).toEqual(['stillFailing'])
    const { rows } = compareMatrices(
      { rows: before },
      { rows: ['a@0.9.0', 'a@1.0.1', 'a@2.1.0', 'a@latest'].map((spec) => npm(spec, 'fail')) },
    )
    expect(rows.map(({ baseline }) => baseline)).toEqual(['pass', 'pass', 'fail', 'pass'])
  })
})

test.for([
  ['pass', 'fail', 1],
  ['fail', 'fail', 0],
  ['pass', 'unknown', 3],
  ['unknown', 'pass', 3],
  ['unknown', 'fail', 3],
])('%s and then %s exits with %d', ([before, after, exitCode]) => {
  expect(gate([madeUpRow('a', before)], [madeUpRow('a', after)])).toBe(exitCode)
})

test('new and unknown drives pass the gate only beside one that was compared', () => {
  const [before, others] = [
    [madeUpRow('a'), madeUpRow('b')],
    [madeUpRow('b', 'unknown'), madeUpRow('c', 'fail')],
  ]
  expect([gate(before, others), gate(before, [madeUpRow('a'), ...others]), gate([], others)]).toEqual([3, 0, 3])
})

test.for([
  ['only new targets', 'fail', 'absent', 2, 0],
  ['only new targets, in a run that shares none with the baseline', 'pass', 'absent', 0, 3],
  ['only new targets that it could not drive', 'unknown', 'absent', 2, 3],
  ['a known target that it could not drive', 'unknown', 'pass', 2, 3],
])('a shard with %s', ([, verdict, baseline, comparable, exitCode]) => {
  const rows = [madeUpRow('a', verdict, { baseline: { verdict: baseline } })]
  expect(exitCodeOf(madeUpMatrix(rows, { shard: { index: 1, count: 2, plan: '', comparable } }))).toBe(exitCode)
})

describe('a check that was not made', () => {
  const gap = (blame) => ({ code: 'not-checked', blame, stage: 'client', message: 'no browser' })
  const leak = { code: 'unload-leak', stage: 'smoke', message: 'a timer' }
  const row = (...faults) => madeUpRow('a', faults, { stages: { client: skippedStage('no browser') } })

  test.for(['harness', 'environment'])('is no regression when the %s is to blame, and hides none', (blame) => {
    expect(changesOf([row()], [row(gap(blame))])).toEqual(['unknown'])
    expect(gate([row()], [row(gap(blame))])).toBe(3)
    expect(gate([row(gap(blame))], [row(gap(blame))])).toBe(0)
    expect(gate([row()], [row(gap(blame), leak)])).toBe(1)
    expect(gate([row(gap(blame))], [row(gap(blame), leak)])).toBe(1)
  })

  test('is one when the target prevents it', () => {
    expect(gate([row()], [row(gap('target'))])).toBe(1)
  })

  test('is newly checked once it can be made, unlike a browser half that is new', () => {
    const broken = row({ code: 'client-broken', stage: 'client', message: 'it throws' })
    expect(changesOf([row(gap('environment'))], [broken])).toEqual(['newlyChecked'])
    expect(changesOf([row()], [broken])).toEqual(['regressed'])
  })
})

describe('a stage that the baseline did not check', () => {
  const late = { code: 'apply-failed', stage: 'later', message: 'it throws' }
  const leak = { code: 'unload-leak', stage: 'smoke', message: 'a timer' }
  const withStage = (row) => ({ ...row, checked: [...row.checked, 'later'] })

  test.for([
    ['has it off', madeUpRow('a')],
    ['does not say what it checked', { ...madeUpRow('a'), checked: undefined }],
  ])('is newly checked if the baseline %s', ([, before]) => {
    const after = withStage(madeUpRow('a', [late]))
    expect([changesOf([before], [after]), gate([before], [after])]).toEqual([['newlyChecked'], 0])
    expect(failsTheRun({ ...after, baseline: baselineOf(before) })).toBe(false)
    expect(gate([before], [withStage(madeUpRow('a', [late, leak]))])).toBe(1)
    expect(gate([before], [withStage(madeUpRow('a', [late, leak], { expect: ['unload-leak'] }))])).toBe(0)
  })

  test('counts at once if the target asked for it', () => {
    const after = madeUpRow('a', [{ code: 'capability-failed', stage: 'capability', message: 'no answer' }])
    expect(changesOf([madeUpRow('a')], [after])).toEqual(['regressed'])
  })

  test('counts once the baseline has checked it', () => {
    expect(gate([withStage(madeUpRow('a'))], [withStage(madeUpRow('a', [late]))])).toBe(1)
  })

  test('switching it off again fixes nothing', () => {
    expect(changesOf([withStage(madeUpRow('a', [late]))], [madeUpRow('a')])).toEqual([])
  })
})
