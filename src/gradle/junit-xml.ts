import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { z } from 'zod'
import { messageOf, UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'

export interface TestCase {
  testClass: string
  testName: string
  outcome: 'passed' | 'failed' | 'skipped'
  /** Why it failed, not yet redacted or cut. */
  error?: string
  /** Above 1 where a suite gives a count and no names. */
  count: number
}

export interface JunitReport {
  tests: TestCase[]
  /** When the latest suite started, if the report says so with a time zone. */
  ranAt?: number
}

export const UNKNOWN_CLASS = 'UnknownTestClass'
export const UNKNOWN_TEST = 'UnknownTest'
const NO_MESSAGE = 'The report gives no message.'
const MAX_REPORT_BYTES = 128 * 2 ** 20

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  // This option also turns on numeric references, such as the `&#10;` in Gradle's messages.
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
})

const text = z.string().optional()
const count = z.coerce.number().int().nonnegative().catch(0)
const problems = z.array(z.object({ '@message': text, '#text': text })).default([])
const testcaseSchema = z.object({
  '@classname': text,
  '@name': text,
  failure: problems,
  error: problems,
  skipped: problems,
})
const suiteSchema = z.object({
  '@name': text,
  '@timestamp': text,
  '@tests': count,
  '@failures': count,
  '@errors': count,
  '@skipped': count,
  testcase: z.array(testcaseSchema).default([]),
  get testsuite(): z.ZodOptional<z.ZodArray<typeof suiteSchema>> {
    return z.array(suiteSchema).optional()
  },
})
const documentSchema = z.object({
  testsuites: z.array(suiteSchema).optional(),
  testsuite: z.array(suiteSchema).optional(),
})
type Suite = z.infer<typeof suiteSchema>

/** Reads one JUnit XML file. One that is cut short or is something else is a `UsageError` that names it. */
export async function readJunitXml(path: string): Promise<JunitReport> {
  const xml = await readText(path, MAX_REPORT_BYTES)
  const validity = XMLValidator.validate(xml)
  if (validity !== true) throw new UsageError(`${path}:${validity.err.line}: not valid XML: ${validity.err.msg}`)
  try {
    const document = documentSchema.parse(parser.parse(xml))
    const suites = (document.testsuites ?? document.testsuite)?.flatMap(withNestedSuites)
    if (!suites) throw new Error('its root is not <testsuite> or <testsuites>')
    const starts = suites.flatMap(({ '@timestamp': at = '' }) =>
      /T.*(?:Z|[+-][\d:]+)$/.test(at) ? Date.parse(at) : [],
    )
    return { tests: suites.flatMap(testsOf), ranAt: starts.sort((a, b) => a - b).at(-1) }
  } catch (error) {
    throw new UsageError(`${path}: not a JUnit report: ${messageOf(error)}`, { cause: error })
  }
}

function withNestedSuites(suite: Suite): Suite[] {
  return [suite, ...(suite.testsuite ?? []).flatMap(withNestedSuites)]
}

function testsOf(suite: Suite): TestCase[] {
  const suiteName = suite['@name'] || UNKNOWN_CLASS
  const named = suite.testcase.map((testcase): TestCase => {
    const test = {
      testClass: testcase['@classname'] || suiteName,
      testName: testcase['@name'] || UNKNOWN_TEST,
      count: 1,
    }
    const [problem] = [...testcase.failure, ...testcase.error]
    if (testcase.skipped.length > 0) return { ...test, outcome: 'skipped' }
    if (!problem) return { ...test, outcome: 'passed' }
    return { ...test, outcome: 'failed', error: problem['@message'] || problem['#text'] || NO_MESSAGE }
  })
  // The counts of a suite that holds others repeat theirs.
  if (suite.testsuite) return named

  // A suite can count what it does not list: all of its tests, or a failure outside any test.
  const listsFailure = suite.testcase.some(({ failure, error }) => failure.length + error.length > 0)
  const failed = listsFailure ? 0 : suite['@failures'] + suite['@errors']
  const skipped = named.length > 0 ? 0 : suite['@skipped']
  const passed = named.length > 0 ? 0 : suite['@tests'] - failed - skipped
  const unnamed = { testClass: suiteName, testName: UNKNOWN_TEST }
  const counted: TestCase[] = [
    { ...unnamed, outcome: 'failed', error: NO_MESSAGE, count: failed },
    { ...unnamed, outcome: 'skipped', count: skipped },
    { ...unnamed, outcome: 'passed', count: passed },
  ]
  return [...named, ...counted.filter((test) => test.count > 0)]
}
