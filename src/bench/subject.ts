import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { release } from 'node:os'
import { UsageError } from '../support/errors.ts'
import { describeEnding, runProcess } from '../sandbox/process.ts'
import { prettyJson, sha256 } from './canonical.ts'
import { digestCase, type CaseDigest, type Manifest, type Scorer } from './manifest.ts'
import { Root } from './root.ts'

export interface SubjectOptions {
  /** The folder that the manifest's paths are relative to. The manifest itself may come from anywhere. */
  root: string
  /** The absolute path that `"executable": "node"` stands for. By default, the running Node. */
  node?: string
  /** Goes before the executable on each command line, as a sandbox does. Its first word must be an absolute path. */
  argvPrefix?: readonly string[]
  /** Kills what is running, and rejects with the signal's reason. */
  signal?: AbortSignal
  /** Hears what a failed run printed to stderr, which no report holds. */
  onFailure?: (caseId: string, stderr: string) => void
}

interface FileDigest {
  path: string
  bytes: number
  sha256: string
}

/** What exactly would be measured, on what, and by which rules. */
export interface Inspection {
  schemaVersion: 1
  manifestSha256: string
  suite: Manifest['suite']
  target: { name: string; revision: string; files: FileDigest[]; fingerprint: string }
  environment: { platform: string; arch: string; osRelease: string; node: string }
  runner: Manifest['runner'] & { executableSha256: string }
  scorer: Scorer
  cases: CaseDigest[]
}

/** A manifest bound to the files of one root, ready to run. */
export interface Subject extends Pick<SubjectOptions, 'onFailure'> {
  command: string[]
  cwd: string
  runner: Manifest['runner']
  inspection: Inspection
}

export async function openSubject(manifest: Manifest, options: SubjectOptions): Promise<Subject> {
  const { node = process.execPath, argvPrefix = [], signal } = options
  const { suite, target, runner, scorer } = manifest
  const root = await Root.open(options.root)
  const files: FileDigest[] = []
  for (const path of target.files) {
    const file = await root.input('file', 'target.files', path)
    files.push({ path: root.nameOf(file), ...(await digestFile(file, signal)) })
  }
  const { executable: named, cwd: folder, ...limits } = runner
  const executable = named === 'node' ? node : await root.input('file', 'runner.executable', named)
  const cwd = await root.input('folder', 'runner.cwd', folder)
  const executableSha256 = (await digestFile(executable, signal)).sha256
  return {
    command: [...argvPrefix, executable],
    cwd,
    runner,
    onFailure: options.onFailure,
    inspection: {
      schemaVersion: 1,
      manifestSha256: manifest.sha256,
      suite,
      target: { name: target.name, revision: target.revision, files, fingerprint: sha256(prettyJson(files)) },
      environment: {
        platform: process.platform,
        arch: process.arch,
        osRelease: release(),
        node: await versionOf(node),
      },
      runner: { executable: named, executableSha256, cwd: root.nameOf(cwd), ...limits },
      scorer,
      cases: manifest.cases.map(digestCase),
    },
  }
}

async function digestFile(file: string, signal?: AbortSignal): Promise<Omit<FileDigest, 'path'>> {
  signal?.throwIfAborted()
  const hash = createHash('sha256')
  const stream = createReadStream(file, { highWaterMark: 2 ** 20 })
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    signal?.throwIfAborted()
    hash.update(chunk)
  }
  return { bytes: stream.bytesRead, sha256: hash.digest('hex') }
}

async function versionOf(node: string): Promise<string> {
  if (node === process.execPath) return process.versions.node
  const result = await runProcess([node, '--version'], { cwd: process.cwd(), env: {}, timeoutMs: 30_000 })
  const version = /^v(\d\S*)/.exec(result.stdout)?.[1]
  if (!version) throw new UsageError(`${node} is not Node: asked for its version, it ${describeEnding(result)}`)
  return version
}
