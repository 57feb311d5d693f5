import { z } from 'zod'
import type { Finding } from './findings.ts'
import { verdictSchema } from './verdict.ts'

/** The stages that a baseline's row checked, and the verdict of those stages alone. */
export const checkedSchema = z.looseObject({ stages: z.array(z.string()), verdict: verdictSchema })

/** What a drive is held against. */
export const baselineSchema = z.object({
  /** `absent` if the baseline has no row for this drive. */
  verdict: z.union([verdictSchema, z.literal('absent')]),
  checked: checkedSchema.optional(),
  /** The name in a local target's package.json, which the record lacks if the install fails. */
  package: z.string().optional(),
})
export type Baseline = z.infer<typeof baselineSchema>

/** What a row checked if it does not say: the stages of dsh-drive 0.1.0. This list never grows. */
export const FIRST_STAGES: readonly string[] =
  'install config smoke client capability unload cases bench uninstall cleanup'.split(' ')

/** The target's own claims. One that is added and fails is a regression, though the baseline never ran it. */
export const ASKED_FOR_STAGES: readonly string[] = ['capability', 'cases', 'bench']

/** A check that the harness or the machine kept us from making. It says nothing about the plugin. */
export const isPreventedCheck = ({ code, blame }: Finding): boolean =>
  code === 'not-checked' && (blame === 'harness' || blame === 'environment')
