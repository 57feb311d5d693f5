import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { minimalFailingSets } from '../../src/drive/opinions/minimal-sets.ts'

test('finds exactly the smallest sets that fail', async () => {
  const items = 'abcdef'.split('')
  const contains = (set, subset) => subset.every((item) => set.includes(item))
  const names = (sets) => [...new Set(sets.map((set) => set.join('')))].sort((a, b) => a.localeCompare(b))
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.subarray(items, { minLength: 1, maxLength: 3 }), { maxLength: 4 }),
      async (clashes) => {
        const smallest = clashes.filter(
          (set) => !clashes.some((other) => other.length < set.length && contains(set, other)),
        )
        const found = await minimalFailingSets(items, async (subset) =>
          clashes.some((clash) => contains(subset, clash)),
        )
        expect(names(found)).toEqual(names(smallest))
      },
    ),
    { seed: 1 },
  )
})
