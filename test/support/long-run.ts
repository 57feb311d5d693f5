// `pnpm test` has to be over in minutes on two cores. `pnpm test:long` adds what is marked here.
import { test } from 'vitest'
import { HARNESSES, NPM_DSH } from './plugins.ts'

export const IS_LONG_RUN = process.env.MODE === 'long'

/** A slow test of something that quicker ones also cover in part. */
export const longTest = test.runIf(IS_LONG_RUN)

/** Both harnesses in the long run, and else only this one. */
export const harnessesOr = (one = NPM_DSH) => HARNESSES.filter((dsh) => IS_LONG_RUN || dsh === one)
