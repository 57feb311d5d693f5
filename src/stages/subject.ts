import { z } from 'zod'
import { targetKindSchema } from '../record/record.ts'
import { isRemote } from '../targets/spec.ts'
import { driveSettingsSchema } from '../targets/target.ts'
import type { Job } from './job.ts'

/** How one pass through the stages differs from the plain drive. Second opinions use these to test an explanation. */
export const variationSchema = z.object({
  /** For `auto`. */
  profile: z.string().optional(),
  /** Names of variables that the plugin asked for, which get made-up values. */
  placeholders: z.array(z.string()).optional(),
  /** Which of the subject's `specs` to install, by index. By default, all. */
  only: z.array(z.int()).optional(),
  /** Harness packages to delete from the profile after the install. */
  withoutCopies: z.array(z.string()).optional(),
  /** Nothing in the sandbox has a network. */
  offline: z.boolean().optional(),
  /** No other drive's dsh runs at the same time. */
  alone: z.boolean().optional(),
  /** A control kept from an earlier run will not do. */
  freshControl: z.boolean().optional(),
})
export type Variation = z.infer<typeof variationSchema>

/** What is being driven: as much of the job as a check needs to know, and nothing that can be secret. */
export const subjectSchema = z.object({
  harnessVersion: z.string(),
  /** As asked for, so it can be `auto`. */
  profile: z.string(),
  /** The target, then its companions. */
  specs: z.array(
    z.object({
      text: z.string(),
      kind: targetKindSchema,
      isRemote: z.boolean(),
      /** Of a target that is no package. */
      integration: z.enum(['nothing', 'patch', 'mcp', 'installer']).optional(),
    }),
  ),
  settings: driveSettingsSchema.pick({
    together: true,
    retries: true,
    rules: true,
    budgets: true,
    requiresEnv: true,
    smokeTimeoutMs: true,
    model: true,
  }),
  variation: variationSchema,
})
export type Subject = z.infer<typeof subjectSchema>

export function subjectOf({ spec, settings, harness, profile }: Job, variation: Variation): Subject {
  const specs = [spec, ...settings.with].map((it) => ({
    text: it.text,
    kind: it.kind,
    isRemote: isRemote(it),
    integration: it.integration?.type,
  }))
  return subjectSchema.parse({ harnessVersion: harness.version, profile, specs, settings, variation })
}
