/**
 * Every smallest subset of `items` that fails, given that adding an item never cures a failure.
 * One failure can hide another, so each set that is found is broken up in every way and the rest tried again.
 */
export async function minimalFailingSets<T>(
  items: readonly T[],
  fails: (subset: T[]) => Promise<boolean>,
): Promise<T[][]> {
  const sets: T[][] = []
  const explored = new Set<string>()
  const explore = async (subset: T[]): Promise<void> => {
    const key = subset.map((item) => items.indexOf(item)).join()
    if (subset.length === 0 || explored.has(key)) return
    explored.add(key)
    let set = sets.find((known) => known.every((item) => subset.includes(item)))
    if (!set) {
      if (!(await fails(subset))) return
      set = subset
      for (const item of subset) {
        const smaller: T[] = set.filter((other) => other !== item)
        if (smaller.length > 0 && (await fails(smaller))) set = smaller
      }
      sets.push(set)
    }
    for (const item of set) await explore(subset.filter((other) => other !== item))
  }
  await explore([...items])
  return sets
}
