// What people copy from a browser's address bar: the page of a repository, of a folder or file in it, or of a package.
import { basename, dirname } from 'node:path/posix'

export type Page =
  | { kind: 'npm'; spec: string }
  /** `tree` is a branch, tag or commit, and any folder after it. */
  | { kind: 'repo'; url: string; tree?: string; fragment?: string }

export const TARBALL = /\.(?:tgz|tar\.gz|tar)$/i
const KNOWN_HOST =
  /^(?:https?:\/\/)?(?:www\.)?(github\.com|gitee\.com|gitcode\.com|gitlab\.com|codeberg\.org|bitbucket\.org)(?=\/)/i
const NPM_PAGE =
  /^(?:https?:\/\/)?(?:www\.)?(?:npmjs\.(?:com|org)|npmmirror\.com)\/package\/([^?#]+?)(?:\/v\/([\w.+-]+))?\/?(?:[?#].*)?$/i
const REPOSITORY_PAGE = /^(https?:\/\/[^/]+)\/([\w.~-]+)\/([\w.-]+?)(?:\.git)?(?:\/([^?#]*?))?\/?(\?[^#]*)?(?:#(.*))?$/i
/** GitLab nests its groups, and ends a repository's path with `/-/`. */
const GITLAB_PAGE =
  /^(https:\/\/gitlab\.com)\/([\w./-]+?)\/([\w.-]+?)(?:\.git)?(?:\/-\/([^?#]*?))?\/?(\?[^#]*)?(?:#(.*))?$/
const VIEW = /^(tree|blob|commit|releases\/tag|src(?:\/(?:branch|tag|commit))?)\/(.+)/
const DOWNLOAD = /^(?:(?:repository\/)?archive|tarball|raw|get|downloads|releases\/(?:latest\/)?download)\//
/** The files that stand at the top of a package, so that their folder is the plugin. */
const TOP_FILE = /^(?:package\.json|readme\b.*|cordis\.patch\.ya?ml)$/i

/** What the page is about. Nothing if the spec is no such page. Throws for a page that shows no package. */
export function pageOf(spec: string): Page | undefined {
  const [, escaped, version] = NPM_PAGE.exec(spec) ?? []
  if (escaped !== undefined) {
    const name = decodeURIComponent(escaped)
    if (!/^(?:@[\w.~-]+\/)?\w[\w.~-]*$/.test(name)) throw new Error(`${name} is not the name of a package`)
    return { kind: 'npm', spec: version ? `${name}@${version}` : name }
  }

  const address = spec.replace(KNOWN_HOST, (_, host: string) => `https://${host.toLowerCase()}`)
  const [, origin, owner, repository, rest = '', query, anchor] =
    GITLAB_PAGE.exec(address) ?? REPOSITORY_PAGE.exec(address) ?? []
  if (repository === undefined || DOWNLOAD.test(rest) || TARBALL.test(repository)) return undefined
  const [, view, path = ''] = VIEW.exec(rest) ?? []
  const fragment = /^readme$/i.test(anchor ?? '') ? undefined : anchor
  if (!KNOWN_HOST.test(spec)) {
    // As in dsh, `https://host/owner/repo` is a repository on any host. A query is the mark of a download.
    const isRepository = rest === '' && query === undefined
    return isRepository ? { kind: 'repo', url: address.replace(/\/?(?:#.*)?$/, ''), fragment } : undefined
  }

  const url = `${origin}/${owner}/${repository}.git`
  if (rest === '') return { kind: 'repo', url, fragment }
  if (view === undefined) {
    if (TARBALL.test(rest)) return undefined
    throw new Error(`the page /${rest} shows no package; give the URL of the repository, of a folder or of a tarball`)
  }
  const tree = decodeURIComponent(path)
  if (tree.includes('/') && view !== 'tree' && TOP_FILE.test(basename(tree)))
    return { kind: 'repo', url, tree: dirname(tree) }
  if (view !== 'blob') return { kind: 'repo', url, tree }
  throw new Error(
    `this is the page of the file ${basename(tree)}; give ${TARBALL.test(tree) ? 'its raw URL' : "the /tree/ URL of the plugin's folder"}`,
  )
}
