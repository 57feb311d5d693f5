import { statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import glob from 'fast-glob'
import { specsOf, type Job } from '../stages/job.ts'

/** The folders and files on this machine that a drive's result depends on. */
export function localPathsOf(job: Job): string[] {
  const { spec, settings } = job
  const local = specsOf(job).filter(
    ({ kind, location, integration }) =>
      (kind === 'path' || kind === 'tarball') && !/^https?:/.test(location) && !integration,
  )
  const { integration } = spec
  const { overlay, bench, cases, tests } = settings
  const words = [
    integration?.type === 'patch' && integration.file,
    integration?.type === 'mcp' && integration.config.args,
    integration?.type === 'installer' && [...integration.install, ...integration.uninstall],
    overlay,
    bench && Object.values(bench),
    ...[cases, tests].map(
      (it) => it && glob.sync(it.patterns, { cwd: it.base, absolute: true, ignore: ['**/node_modules/**'] }),
    ),
  ]
  const isFile = (word: unknown): word is string =>
    typeof word === 'string' && isAbsolute(word) && statSync(word, { throwIfNoEntry: false })?.isFile() === true
  return [...local.map(({ location }) => location), ...words.flat().filter(isFile)]
}
