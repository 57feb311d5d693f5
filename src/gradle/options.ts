import { z } from 'zod'

/** What a `--tests` pattern may hold: enough for parameterised and Kotlin names, and nothing that `cmd.exe` acts on. */
export const FILTER_CHARACTERS = String.raw`\p{L}\p{N}_.$*?:,=()[\] -`

/** Trimmed text, where blank means absent: models often send `""` for a parameter that they do not use. */
function optionalText(pattern: RegExp, rule: string): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .trim()
    .refine((text) => text === '' || pattern.test(text), rule)
    .optional()
}

/** Which tests to run. This is also the `gradle:` test of a regression case. */
export const gradleTestSchema = z
  .strictObject({
    module: optionalText(
      /^(?::|:?\w[\w.-]*(?::\w[\w.-]*)*)$/,
      'must be a Gradle project path such as "app" or ":feature:login", or ":" for the root',
    ).describe('The Gradle project to test, such as ":app". By default, the Android module.'),
    variant: optionalText(/^[A-Za-z][\w-]*$/, 'must be a build variant such as "Debug" or "freeRelease"').describe(
      'The build variant. By default, Debug.',
    ),
    task: optionalText(
      /^[A-Za-z][\w-]*$/,
      'must be the name of a test task, such as "testAndroidHostTest"; its project path is the module',
    ).describe('The test task to run, instead of a variant, such as "testAndroidHostTest" or "test".'),
    testFilter: optionalText(
      new RegExp(`^(?!-)[${FILTER_CHARACTERS}]{1,300}$`, 'u'),
      'must be a pattern such as "com.example.LoginTest.*": at most 300 letters, digits, spaces and _.$*?:,=()[]-, with no "-" first',
    ).describe("A pattern for Gradle's --tests: a class, class.method, or either with * wildcards."),
    timeoutMs: z.int().min(1000).max(900_000).default(300_000).describe('How long Gradle may run.'),
  })
  .refine(({ task, variant }) => !(task && variant), { path: ['task'], error: 'cannot be combined with variant' })

export const gradleOptionsSchema = gradleTestSchema
  .safeExtend({
    rerunFailed: z.boolean().default(false).describe('Run only the tests that failed last time, or all if none did.'),
  })
  .refine(({ rerunFailed, testFilter }) => !(rerunFailed && testFilter), {
    path: ['rerunFailed'],
    error: 'cannot be combined with testFilter',
  })

export type GradleOptions = z.input<typeof gradleOptionsSchema>
