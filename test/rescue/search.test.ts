import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { search } from '../../src/rescue/search.ts'

/**
 * A set-up of plugins 0 to `count - 1`. A fault shows while all of its plugins are in, and hides those after it.
 * `needs` maps a plugin to the one whose service it waits for.
 */
function setupOf(count, faults, needs = {}) {
  const parts = Array.from({ length: count }, (_, name) => ({ kind: 'plugin', name }))
  const tried = new Set()
  const symptomsWith = async (changes) => {
    const isIn = (name) => !changes.some(({ part }) => part.name === name)
    tried.add(parts.map(({ name }) => isIn(name)).join())
    const waiting = parts.filter(({ name }) => isIn(name) && name in needs && !isIn(needs[name]))
    if (waiting.length > 0) return [{ code: 'service-missing', signature: 'waits', named: waiting }]
    const fault = faults.find(({ of }) => of.every(isIn))
    const named = (fault?.names ?? []).map((name) => parts[name])
    return fault ? [{ code: 'turn-failed', signature: fault.says ?? String(fault.of), named }] : []
  }
  const oracle = {
    parts,
    symptomsWith,
    waysOut: (part) => [{ part, how: 'out' }],
    overridesOf: () => [],
    needsOf: () => [],
  }
  return { oracle, tried }
}

const found = async (setup) =>
  (await search(setupOf(...setup).oracle)).culprits.map(({ change, clashesWith }) =>
    clashesWith ? [change.part.name, clashesWith.name] : change.part.name,
  )

test('one culprit among 30 that the failure does not name takes at most 7 trials, wherever it is', async () => {
  for (let culprit = 0; culprit < 30; culprit++) {
    const { oracle, tried } = setupOf(30, [{ of: [culprit] }])
    expect((await search(oracle)).culprits).toMatchObject([{ change: { part: { name: culprit } } }])
    expect(tried.size).toBeLessThanOrEqual(7)
  }
})

test('a culprit that the failure names takes three', async () => {
  const { oracle, tried } = setupOf(30, [{ of: [11], names: [11] }])
  expect((await search(oracle)).culprits).toMatchObject([{ failsAlone: true }])
  expect(tried.size).toBe(3)
})

test.for([
  ['a set-up that works', [30, []], []],
  ['a failure that names the wrong plugin', [8, [{ of: [2], names: [6] }]], [2]],
  ['the newest plugin clashing with an old one', [30, [{ of: [3, 29] }]], [[29, 3]]],
  ['two old plugins that clash', [30, [{ of: [3, 17] }]], [[17, 3]]],
  ['one plugin that clashes with two', [6, [{ of: [1, 3] }, { of: [1, 5] }]], [[1, 3]]],
  [
    'two plugins with the same fault',
    [
      9,
      [
        { of: [2], says: 'hangs' },
        { of: [7], says: 'hangs' },
      ],
    ],
    [2, 7],
  ],
  ['a culprit whose service another needs', [6, [{ of: [1] }], { 4: 1 }], [1, 4]],
  ['a culprit that needs a service, and does not clash with its provider', [6, [{ of: [4] }], { 4: 0 }], [4]],
])('%s', async ([, setup, culprits]) => expect(await found(setup)).toEqual(culprits))

test('a fault of no part is not blamed on one', async () => {
  expect(await search(setupOf(5, [{ of: [] }]).oracle)).toMatchObject({
    culprits: [],
    unexplained: { code: 'turn-failed' },
  })
})

test('a start that ran out of time only once is not blamed on a plugin', async () => {
  const { oracle } = setupOf(3, [])
  let first = [{ code: 'boot-hung', signature: 'hangs', named: [], mayBeChance: true }]
  const slowOnce = {
    ...oracle,
    symptomsWith: async (changes) => (changes.length === 0 ? first : []),
    forget: () => (first = []),
  }
  expect(await search(slowOnce)).toEqual({ culprits: [] })
})

test('whatever the faults, the rest works and no plugin goes for nothing', async () => {
  const plugins = (maxLength) => fc.uniqueArray(fc.nat(11), { minLength: 1, maxLength })
  const fault = fc.record({
    of: plugins(3),
    names: fc.option(plugins(2), { nil: undefined }),
    says: fc.constantFrom('a', 'b', undefined),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(fault, { maxLength: 4 }), async (faults) => {
      const { oracle } = setupOf(12, faults)
      const changes = (await search(oracle)).culprits.map(({ change }) => change)
      expect(await oracle.symptomsWith(changes)).toEqual([])
      for (const change of changes)
        expect(await oracle.symptomsWith(changes.filter((it) => it !== change))).not.toEqual([])
    }),
    { seed: 14, numRuns: 500 },
  )
})
