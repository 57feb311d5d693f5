import { lstat, realpath, stat } from 'node:fs/promises'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import { codeOf, UsageError } from '../support/errors.ts'

/** The folder that a benchmark's paths are relative to. None may lead out of it, by `..` or by a link. */
export class Root {
  readonly path: string

  private constructor(path: string) {
    this.path = path
  }

  static async open(path: string): Promise<Root> {
    const real = await realpath(path).catch(ifMissing)
    if (!real || !(await stat(real)).isDirectory()) throw new UsageError(`root ${path}: no such folder`)
    return new Root(real)
  }

  /** The real path of something that exists. `role` says in an error where the path came from. */
  async input(kind: 'file' | 'folder', role: string, path: string): Promise<string> {
    const real = await realpath(this.#resolve(role, path)).catch(ifMissing)
    if (!real) throw new UsageError(`${role} ${path}: no such ${kind} in ${this.path}`)
    if (!this.#holds(real)) throw new UsageError(`${role} ${path}: a link leads out of the root, ${this.path}`)
    const stats = await stat(real)
    if (!(kind === 'file' ? stats.isFile() : stats.isDirectory()))
      throw new UsageError(`${role} ${path}: not a ${kind}`)
    return real
  }

  /** The path of a folder to write in, which need not exist yet. No part of it may be a link. */
  async outputFolder(role: string, path: string): Promise<string> {
    const folder = this.#resolve(role, path)
    let part = this.path
    for (const name of relative(this.path, folder).split(sep)) {
      part = join(part, name)
      const stats = await lstat(part).catch(ifMissing)
      if (stats && !stats.isDirectory()) {
        throw new UsageError(`${role} ${path}: ${this.nameOf(part)} is a ${stats.isSymbolicLink() ? 'link' : 'file'}`)
      }
    }
    return folder
  }

  /** A path as reports spell it, on every platform. */
  nameOf(path: string): string {
    return relative(this.path, path).replaceAll(sep, '/') || '.'
  }

  #resolve(role: string, path: string): string {
    const absolute = resolve(this.path, path)
    if (!this.#holds(absolute)) throw new UsageError(`${role} ${path}: lies outside the root, ${this.path}`)
    return absolute
  }

  #holds(path: string): boolean {
    const fromRoot = relative(this.path, path)
    return fromRoot.split(sep)[0] !== '..' && !isAbsolute(fromRoot)
  }
}

function ifMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error
}
