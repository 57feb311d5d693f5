import { expect, test } from 'vitest'
import { filterOf, selectFailures } from '../../src/gradle/rerun.ts'

const filtersFor = (failures: string[][]) =>
  selectFailures(failures.map(([testClass, testName]) => ({ testClass, testName, outcome: 'failed', count: 1 }))).map(
    filterOf,
  )

test.each([
  ['plain', 'a.B.plain'],
  ['wrongHost[33]', 'a.B.wrongHost[33]'],
  ['doubles[1: twice(2) = 5, v1.5]', 'a.B.doubles[1: twice(2) = 5, v1.5]'],
  ['登录 fails (offline)', 'a.B.登录 fails (offline)'],
  ['quotes["a" & %b%\n]', 'a.B.quotes[*a* * *b*]'],
  ['jupiter()', 'a.B.jupiter'],
  ['jupiter(int, String[])[2]', 'a.B.jupiter'],
  ['[2] 4', 'a.B'],
  ['classMethod', 'a.B'],
  ['initializationError', 'a.B'],
])('%j is rerun as %j', (name, filter) => {
  expect(filtersFor([['a.B', name]])).toEqual([filter])
})

test('a class covers its methods, and repeats count once', () => {
  const failures = ['A.x', 'A.classMethod', 'B.x', 'B.x'].map((name) => name.split('.'))
  expect(filtersFor(failures)).toEqual(['A', 'B.x'])
})

test('too many failures widen to classes and then to the task, so that none is dropped', () => {
  const many = (classes: number) => Array.from({ length: 101 }, (_, i) => [`C${i % classes}`, `test${i}`])
  expect(filtersFor(many(2))).toEqual(['C0', 'C1'])
  expect(filtersFor(many(101))).toEqual([])
})

test.each(['Gradle Test Executor 1', '--offline', 'UnknownTestClass'])(
  '%j is no class, so the task is rerun',
  (name) => {
    expect(
      filtersFor([
        [name, 'x'],
        ['A', 'x'],
      ]),
    ).toEqual([])
  },
)
