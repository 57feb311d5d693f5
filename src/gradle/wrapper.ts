import { access, constants } from 'node:fs/promises'
import { join } from 'node:path'
import semver from 'semver'
import { UsageError } from '../support/errors.ts'
import { readText } from '../support/files.ts'

export interface Wrapper {
  path: string
  /** Makes Gradle run the tests even when it holds their results, up to date or in its build cache. */
  rerunFlag: string
}

const MAX_WRAPPER_BYTES = 2 ** 20

/** The project's own wrapper, which pins the Gradle that the build was written for. */
export async function findWrapper(root: string): Promise<Wrapper> {
  const windows = process.platform === 'win32'
  const path = join(root, windows ? 'gradlew.bat' : 'gradlew')
  await access(path).catch(() => {
    throw new UsageError(`${path}: no such file. Use the root of a Gradle project that has a wrapper.`)
  })
  await access(path, constants.X_OK).catch(() => {
    throw new UsageError(`${path}: not executable. Run "chmod +x gradlew".`)
  })
  if (!windows && /^#!.*\r\n/.test(await readOrEmpty(path))) {
    throw new UsageError(`${path}:1: a shell script cannot start with CRLF line ends. Save it with LF.`)
  }

  // `--rerun` came with Gradle 7.6. The older flag also compiles everything again, which takes minutes on Android.
  const properties = await readOrEmpty(join(root, 'gradle/wrapper/gradle-wrapper.properties'))
  const version = semver.coerce(/^distributionUrl\b.*\bgradle-(\d[\d.]*)-/m.exec(properties)?.[1])
  return { path, rerunFlag: version && semver.gte(version, '7.6.0') ? '--rerun' : '--rerun-tasks' }
}

function readOrEmpty(path: string): Promise<string> {
  return readText(path, MAX_WRAPPER_BYTES).catch(() => '')
}
