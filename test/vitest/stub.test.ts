import { expect, test } from 'vitest'
import { Redactor } from '../../src/redact/redact.ts'
import { makePlan } from '../../src/targets/plan.ts'
import { stubOf } from '../../src/vitest/stub.ts'

test("each stage is a test whose timeout is just above the stage's limit, and second opinions have their own", async () => {
  const limits = { installTimeoutMs: 1000, configTimeoutMs: 2000, smokeTimeoutMs: 3000 }
  const [target] = (await makePlan({ targets: [{ spec: 'dsh-notes', ...limits }] })).targets
  const { tests } = await stubOf({ ...target, harness: { name: 'dsh' }, profile: 'auto' }, 'notes', new Redactor())
  expect(tests.slice(0, 3)).toMatchObject([
    { title: 'install', timeoutMs: 31_000 },
    { title: 'config', timeoutMs: 32_000 },
    { title: 'smoke', timeoutMs: 33_000 },
  ])
  expect(tests.slice(-2).map(({ title }) => title)).toEqual(['second opinions', 'cleanup'])
})
