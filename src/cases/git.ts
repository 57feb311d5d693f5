import { describeEnding, type ProcessOptions, type ProcessResult } from '../sandbox/process.ts'

const GIT_TIMEOUT_MS = 300_000
const MAX_OUTPUT_BYTES = 64 * 2 ** 20

export class GitError extends Error {}

export type Git = (args: string[], env?: ProcessOptions['env']) => Promise<string>
type Run = (argv: string[], options: Pick<ProcessOptions, 'env' | 'timeoutMs' | 'onOutput'>) => Promise<ProcessResult>

/** Runs git through `run`, and gives all of its stdout or a `GitError`. Half a list of changes would be no evidence. */
export function gitThrough(run: Run): Git {
  return async (args, env = {}) => {
    const chunks: Buffer[] = []
    let bytes = 0
    const result = await run(['git', '-c', 'core.quotePath=false', '-c', 'core.fsmonitor=false', ...args], {
      env,
      timeoutMs: GIT_TIMEOUT_MS,
      onOutput(chunk, stream) {
        if (stream === 'stdout' && (bytes += chunk.length) <= MAX_OUTPUT_BYTES) chunks.push(chunk)
      },
    })
    if (result.exitCode !== 0) throw new GitError(`git ${args[0]} ${describeEnding(result)}: ${result.stderr.trim()}`)
    if (bytes > MAX_OUTPUT_BYTES) throw new GitError(`git ${args[0]} printed more than 64 MiB`)
    return Buffer.concat(chunks).toString()
  }
}
