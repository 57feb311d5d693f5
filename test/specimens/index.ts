import afterTheTurn from './after-the-turn.ts'
import casesAndBenchmarks from './cases-and-benchmarks.ts'
import companions from './companions.ts'
import config from './config.ts'
import healthy from './healthy.ts'
import integrations from './integrations.ts'
import outside from './outside.ts'
import page from './page.ts'
import smoke from './smoke.ts'
import type { Specimen } from './specimen.ts'
import tests from './tests.ts'
import usePage from './use-page.ts'
import use from './use.ts'

/** By the short name that a recording's file has. */
export const DSH = { npm: '0.1.0-rc.8', wheel: 'pypi:0.2.1rc2' }

const GROUPS = [
  healthy,
  config,
  smoke,
  page,
  use,
  usePage,
  afterTheTurn,
  companions,
  integrations,
  tests,
  casesAndBenchmarks,
  outside,
]

/** Each specimen on each harness that it is for. */
export const SPECIMENS = GROUPS.flatMap((group) => Object.entries<Specimen>(group)).flatMap(([id, specimen]) =>
  Object.keys(DSH)
    .filter((harness) => harness === 'npm' || !(specimen.npmOnly || specimen.reported))
    .map((harness) => ({ ...specimen, id, harness, is: (harness === 'wheel' && specimen.onWheel) || specimen.is })),
)
export type SpecimenOnHarness = (typeof SPECIMENS)[number]
