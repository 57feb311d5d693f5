import { describeEnding, type ProcessResult } from '../sandbox/process.ts'

const NOT_FOUND =
  /404 Not Found|ERR_PNPM_(?:FETCH_404|PACKAGE_NOT_FOUND|NO_MATCHING_VERSION|NO_VERSIONS)|No matching version|Could not resolve \S+ to a commit|[Rr]epository (?:'[^']*' )?not found|does not appear to be a git repository|not our ref|couldn't find remote ref|reference is not a tree/
const UNAUTHORIZED =
  /\b40[13] (?:Unauthorized|Forbidden)|ERR_PNPM_FETCH_40[13]|could not read Username|Authentication failed|Permission denied \(publickey|Host key verification failed|transport 'ssh' not allowed/
const NETWORK =
  /error sending request|tcp connect error|dns error|error decoding response body|\bE(?:CONNREFUSED|CONNRESET|TIMEDOUT|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH)\b|Could not resolve host|Failed to connect to|Connection (?:timed out|reset|refused)|socket hang up|invalid peer certificate|certificate verif|ERR_PNPM_FETCH_(?:5\d\d|429)|\b(?:50[0234] (?:Internal|Bad|Service|Gateway)|429 Too Many)|returned error: (?:5\d\d|429)|NewConnectionError|ProxyError/
const MACHINE =
  /\bE(?:NOSPC|MFILE|NOMEM|DQUOT)\b|No space left on device|Too many open files|Cannot allocate memory|pnpm not found on PATH|^bwrap: /m

export type FailureKind = 'machine' | 'not-found' | 'unauthorized' | 'network'

/** What a failed pnpm, git or pip run ran into, if it was something outside the package. */
export function failureKindOf(output: string): FailureKind | undefined {
  const text = unwrapped(output)
  if (MACHINE.test(output)) return 'machine'
  // pnpm gives a 404 the code of a network error, so the order matters.
  if (NOT_FOUND.test(text)) return 'not-found'
  if (UNAUTHORIZED.test(text)) return 'unauthorized'
  return NETWORK.test(text) ? 'network' : undefined
}

/** pnpm's error report in one line, or else the end of the output. */
export function pnpmCause(result: ProcessResult): string {
  if (result.spawnError || result.timedOut) return describeEnding(result)
  const own = result.output.replaceAll(/^dsh: .*$/gm, '')
  const start = own.search(/^(?:Error: +(?:ERR_PNPM|×)|\s*\[?ERR_PNPM)/m)
  if (start === -1) return own.trim().split('\n').slice(-3).join(' ') || describeEnding(result)
  return unwrapped(own.slice(start).split(/^\s*help:/m)[0] ?? '').replace(/^Error: /, '')
}

/** The keys that pnpm wants under `allowBuilds`, exactly as it printed them. */
export function blockedBuilds(output: string): string[] {
  const text = unwrapped(output)
  const ignored = /Ignored build scripts: (.+?)(?: help:| dsh:| Run "pnpm|$)/.exec(text)?.[1]?.split(', ') ?? []
  const git = text.includes('GIT_DEP_PREPARE_NOT_ALLOWED')
    ? /allowBuilds: ["']?(\S+?)["']?: true/.exec(text)?.[1]
    : undefined
  return [...ignored, ...(git ? [git] : [])].map((key) => key.trim())
}

/** pnpm draws errors as a tree, and wraps its lines. */
function unwrapped(text: string): string {
  return text
    .replaceAll(/[×│├╰─▶]+/g, ' ')
    .replaceAll(/\s+/g, ' ')
    .trim()
}
