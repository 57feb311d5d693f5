import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { renderRecord } from '../../reporters/markdown.ts'
import { JSON_SCHEMAS } from '../../src/cli/json-schemas.ts'
import { FINDING_CODES } from '../../src/record/findings.ts'
import { recordSchema } from '../../src/record/record.ts'
import { configSchema } from '../../src/bundle/config.ts'
import { PROJECT_ROOT } from '../support/cli.ts'
import { madeUpDrive } from '../support/records.ts'

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8')
const theirs = readdirSync(join(PROJECT_ROOT, 'test/fixtures/records')).filter((name) =>
  /(?:pass|fail)\.json$/.test(name),
)

test.for(theirs)("dsh-test-drive's record %s opens whole, and renders", (name) => {
  const stored = JSON.parse(read(`test/fixtures/records/${name}`))
  expect(recordSchema.parse(stored)).toEqual(stored)
  expect(renderRecord(stored)).toContain(stored.run.runId)
})

test('a drive that never began has every field that their records have, and no attempts of 0', () => {
  const keysOf = (value, path = '') =>
    value?.constructor === Object ? Object.entries(value).flatMap(([key, it]) => keysOf(it, `${path}.${key}`)) : [path]
  const { record } = madeUpDrive('notes', 'unknown')
  const required = keysOf(JSON.parse(read('test/fixtures/records/good-tarball-pass.json'))).filter(
    (key) => !/resolved|capability/.test(key),
  )
  expect(keysOf(record)).toEqual(expect.arrayContaining(required))
  expect(JSON.stringify(record)).not.toContain('"attempts":0')
  expect(new Ajv().validate(JSON_SCHEMAS['record.schema.json'], record)).toBe(true)
})

test.for(Object.entries(JSON_SCHEMAS))('schemas/%s is current; `pnpm schemas` writes it', ([name, schema]) => {
  expect(JSON.parse(read(`schemas/${name}`))).toEqual(schema)
})

test('the docs have every finding and every setting', () => {
  const missingFrom = (text, names) => names.filter((name) => !text.includes(`\`${name}\``))
  expect(missingFrom(read('docs/findings.md'), FINDING_CODES)).toEqual([])
  expect(missingFrom(read('docs/targets.md') + read('docs/bundle.md'), Object.keys(configSchema.shape))).toEqual([])
})
