import { type TestCase, UNKNOWN_CLASS, UNKNOWN_TEST } from './junit-xml.ts'
import { FILTER_CHARACTERS } from './options.ts'

/** One test method, or with none a whole class. */
export interface Selection {
  testClass: string
  method?: string
}

const MAX_FILTERS = 100
/** Windows ends a command line at 8,191 characters. */
const MAX_FILTER_TEXT = 5000

const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$.]*$/u
const UNSAFE_IN_FILTER = new RegExp(`[^${FILTER_CHARACTERS}]+`, 'gu')

/** What reports call the failure of a class itself. Once the class is mended, no test has such a name. */
const CLASS_FAILURES = new Set(['classMethod', 'initializationError', 'executionError', UNKNOWN_TEST])

/** The narrowest selections that cover every failure. None means that only the whole task does. */
export function selectFailures(failures: readonly TestCase[]): Selection[] {
  // A test JVM that died is reported under a name that is no class.
  if (failures.some(({ testClass }) => testClass === UNKNOWN_CLASS || !CLASS_NAME.test(testClass))) return []
  const methods = distinct(failures.map(({ testClass, testName }) => ({ testClass, method: methodOf(testName) })))
  return [methods, widen(methods, methods)].find(fitsCommandLine) ?? []
}

/** The selections that no test answered to. Gradle says nothing of them while another one matches. */
export function unmatched(selections: readonly Selection[], tests: readonly TestCase[]): Selection[] {
  const ran = new Set(
    tests.flatMap(({ testClass, testName }) => [testClass, filterOf({ testClass, method: methodOf(testName) })]),
  )
  return selections.filter((selection) => !ran.has(filterOf(selection)))
}

/** Replaces `some` of the selections by their whole classes. */
export function widen(selections: readonly Selection[], some: readonly Selection[]): Selection[] {
  return distinct([...selections, ...some.map(({ testClass }) => ({ testClass }))])
}

export function filterOf({ testClass, method }: Selection): string {
  return method === undefined ? testClass : `${testClass}.${method.replaceAll(UNSAFE_IN_FILTER, '*')}`
}

/** JUnit 4 reports the names that Gradle selects by. JUnit 5 adds the parameter types, or gives only `[1] arguments`. */
function methodOf(testName: string): string | undefined {
  if (CLASS_FAILURES.has(testName) || testName.startsWith('[')) return undefined
  return /^([^[(]*[^[( ])\([\w$., [\]]*\)(?:\[\d+\])*$/.exec(testName)?.[1] ?? testName
}

function distinct(selections: readonly Selection[]): Selection[] {
  const wholeClasses = new Set(selections.filter(({ method }) => method === undefined).map(filterOf))
  const needed = selections.filter(({ testClass, method }) => method === undefined || !wholeClasses.has(testClass))
  return [...new Map(needed.map((selection) => [filterOf(selection), selection])).values()]
}

function fitsCommandLine(selections: readonly Selection[]): boolean {
  return selections.length <= MAX_FILTERS && selections.map(filterOf).join('').length <= MAX_FILTER_TEXT
}
