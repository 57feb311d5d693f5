import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readReports, watchReports } from '../../src/gradle/reports.ts'
import { judgeReports, summarise } from '../../src/gradle/summary.ts'
import { Redactor } from '../../src/redact/redact.ts'
import { PROJECT_ROOT } from '../support/cli.ts'
import { scratchFolders, writeTree } from '../support/scratch.ts'

const scratch = scratchFolders()
const GREEN = '<testsuite name="A"><testcase classname="A" name="one"/></testsuite>'

async function summaryOf(files: Record<string, string | Uint8Array>, secrets: string[] = []) {
  return summarise(await readReports(scratch(files), '*.xml'), new Redactor(secrets))
}

test("Gradle's reports: printed XML is no test, and references are decoded", async () => {
  const reports = await readReports(join(PROJECT_ROOT, 'test/fixtures/gradle/reports'), 'TEST-*.xml')
  const summary = summarise(reports, new Redactor())
  expect(summary).toMatchObject({ total: 14, passed: 7, failed: 5, skipped: 2, reportFiles: 6, usableReports: 6 })
  expect(summary.failuresList).toContainEqual({
    testClass: 'sample.MixedTest',
    testName: 'failsAssertion',
    error: 'java.lang.AssertionError: a <b> & "c"\nline two é expected:<5> but was:<4>',
  })
})

test.each([
  ['a BOM, CRLF and a comment', `\uFEFF<?xml version="1.0"?>\r\n<!-- <testcase/> -->\r\n${GREEN}\r\n`, [1, 0, 0]],
  ['nested suites', `<testsuites tests="2"><testsuite tests="1">${GREEN}</testsuite>${GREEN}</testsuites>`, [2, 0, 0]],
  ['tests outside any suite', '<testsuites><testcase name="a"><error/></testcase></testsuites>', [0, 1, 0]],
  ['counts alone', '<testsuite tests="9" failures="1" errors="2" skipped="2"/>', [4, 3, 2]],
  ['a failure outside any test', '<testsuite tests="1" errors="1"><testcase name="a"/></testsuite>', [1, 1, 0]],
  ['a skip with a failure', '<testsuite failures="1"><testcase><skipped/><failure/></testcase></testsuite>', [0, 0, 1]],
])('counts a report with %s', async (_name, xml, counts) => {
  const { passed, failed, skipped } = await summaryOf({ 'a.xml': xml })
  expect([passed, failed, skipped]).toEqual(counts)
})

test.each([
  ['<failure message="&amp;#10; &amp;lt; &#x4E2D;">body</failure>', '&#10; &lt; 中'],
  ['<failure><![CDATA[a &lt; <b>]]></failure>', 'a &lt; <b>'],
  ['<error>007</error>', '007'],
  ['<failure/>', 'The report gives no message.'],
])('reads the error of %s', async (problem, error) => {
  const { failuresList } = await summaryOf({ 'a.xml': `<testsuite><testcase>${problem}</testcase></testsuite>` })
  expect(failuresList).toEqual([{ testClass: 'UnknownTestClass', testName: 'UnknownTest', error }])
})

test('lists 100 failures and counts them all', async () => {
  const xml = `<testsuite>${`<testcase><failure message="${'&lt;&#10;'.repeat(100)}"/></testcase>`.repeat(150)}</testsuite>`
  const summary = await summaryOf({ 'a.xml': xml, 'b.xml': xml, 'c.xml': GREEN })
  expect(summary).toMatchObject({ total: 301, failed: 300, unreadableReports: [] })
  expect(summary.failuresList).toHaveLength(100)
})

test('an error is cut after its secrets are hidden', async () => {
  const xml = `<testsuite><testcase><failure message="${'x'.repeat(3995)}hunter2hunter2"/></testcase></testsuite>`
  const { failuresList } = await summaryOf({ 'a.xml': xml }, ['hunter2hunter2'])
  expect(failuresList[0].error).toBe(`${'x'.repeat(3995)}[reda`)
})

test.each([
  ['cut short', '<testsuite>\n<testcase name="a">', /b\.xml:\d+: not valid XML/],
  ['empty', '', /b\.xml:1: not valid XML/],
  ['something else', '<html/>', /b\.xml: not a JUnit report/],
  ['UTF-16', Buffer.from(`\uFEFF${GREEN}`, 'utf16le'), /b\.xml: not UTF-8/],
])('a report that is %s spoils a pass', async (_name, content, cause) => {
  const verdict = judgeReports(await summaryOf({ 'a.xml': GREEN, 'b.xml': content }))
  expect(verdict).toEqual({ outcome: 'no-evidence', message: expect.stringMatching(cause) })
})

test.each([
  [GREEN, 'passed'],
  ['<testsuite tests="0"/>', 'no-evidence'],
  ['<testsuite><testcase><skipped/></testcase></testsuite>', 'failed'],
])('%s is %s', async (xml, outcome) => {
  expect(judgeReports(await summaryOf({ 'a.xml': xml })).outcome).toBe(outcome)
})

test('only what the command wrote is fresh, however new the rest is', async () => {
  const folder = scratch({ 'out/untouched.xml': GREEN, 'out/rewritten.xml': '<testsuite/>' })
  const readNewReports = await watchReports(folder, 'out/**/*.xml')
  const dated = (timestamp: string) => GREEN.replace('name="A"', `timestamp="${timestamp}"`)
  writeTree(folder, {
    'out/rewritten.xml': GREEN,
    'out/deep/new.xml': dated(new Date().toISOString().replace(/\.\d+/, '')),
    'out/no-time-zone.xml': dated('2020-01-01T10:00:00'),
    'out/from-cache.xml': dated(new Date(Date.now() - 60_000).toISOString()),
  })
  expect(await readNewReports()).toMatchObject({ files: 5, usable: 3, stale: 2 })
})
