import { z } from 'zod'

export const testErrorSchema = z.looseObject({
  /** The error's name, which is a finding's code if the plugin did not start. */
  name: z.string(),
  message: z.string(),
  diff: z.string().optional(),
  /** As FILE:LINE: where the test failed, and where the plugin threw. */
  place: z.string().optional(),
  thrownAt: z.string().optional(),
})
export type TestError = z.infer<typeof testErrorSchema>

const testSchema = z.looseObject({
  name: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  error: testErrorSchema.optional(),
})

/** How one of a target's test files went. */
export const testFileResultSchema = z.looseObject({
  name: z.string(),
  /** `skipped` is a file in which no test ran. */
  status: z.enum(['passed', 'failed', 'skipped']),
  summary: z.string(),
  durationMs: z.number().min(0),
  tests: z.array(testSchema),
  /** One outside any test, as from an import or a hook. */
  error: testErrorSchema.optional(),
})
export type TestFileResult = z.infer<typeof testFileResultSchema>

/** Each failure of a file, with its diff. */
export function failuresText({ tests, error }: TestFileResult): string {
  const failures = [{ name: 'outside the tests', error }, ...tests].flatMap(({ name, error: it }) => {
    if (!it) return []
    const places = [it.place && `at ${it.place}`, it.thrownAt && `thrown at ${it.thrownAt}`]
    return [[`× ${name}`, `${it.name}: ${it.message}`, it.diff, ...places].filter(Boolean).join('\n')]
  })
  return failures.join('\n\n')
}
