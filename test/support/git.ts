import { execaSync } from 'execa'

/** Runs git in `cwd`, and returns what it prints. */
export const git = (cwd: string, ...args: string[]) =>
  execaSync(
    'git',
    ['-c', 'core.autocrlf=false', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args],
    { cwd },
  ).stdout

/** Makes `folder` a repository, if it is none, and commits all that is in it. Returns the commit. */
export function commitAll(folder: string) {
  git(folder, 'init', '-q')
  git(folder, 'add', '.')
  git(folder, 'commit', '-qm', 'Add the files')
  return git(folder, 'rev-parse', 'HEAD')
}
