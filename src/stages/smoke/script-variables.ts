import { realpath } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import which from 'which'
import { readText } from '../../support/files.ts'

const MAX_SCRIPT_BYTES = 8 * 2 ** 20
const MAX_FILES = 200

/** How JavaScript, Python, Ruby and their like read a variable. */
const READ =
  /\b(?:process|Bun)\.env\??\.(\w+)|\b(?:env|environ|ENV|getenv|env\.get|environ\.get|ENV\.fetch)\s?[[(]\s{0,20}["'`](\w+)["'`]/g
const DESTRUCTURED = /\{([^{}]{1,2000})\}\s{0,4}=\s{0,4}process\.env\b/g
const SHELL_SCRIPT = /^#!.*\b(?:ba|da|z)?sh\b/
const RELATIVE_IMPORT = /\b(?:from|import|require)\s?\(?\s?["'](\.\.?\/[^"'\n]{1,200})["']/g
/** How a shim in `node_modules/.bin` names its script. */
const SHIM_TARGET = /"\$basedir\/(\.\.\/[^"\n]{1,400})"/g

/** The environment variables that a command's scripts name: those in its argv, and the files that they import. */
export async function variablesReadBy([command = '', ...args]: string[], cwd: string): Promise<string[]> {
  const program = /[\\/]/.test(command) ? command : (which.sync(command, { nothrow: true }) ?? command)
  const files = new Set([program, ...args].map((word) => resolve(cwd, word)))
  const names = new Set<string>()
  for (const named of files) {
    // Imports count from where a link leads.
    const file = await realpath(named).catch(() => named)
    // What is no text, or no file, is no script.
    const text = await readText(file, MAX_SCRIPT_BYTES).catch(() => '')
    for (const name of variablesIn(text, file.endsWith('.sh'))) names.add(name)
    for (const [, path = ''] of text.matchAll(SHIM_TARGET)) {
      if (files.size < MAX_FILES) files.add(resolve(dirname(file), path))
    }
    for (const [, path = ''] of text.matchAll(RELATIVE_IMPORT)) {
      if (files.size < MAX_FILES) files.add(resolve(dirname(file), /\.\w+$/.test(path) ? path : `${path}.js`))
    }
  }
  return [...names]
}

export function variablesIn(script: string, isShell = false): string[] {
  const inShell = isShell || SHELL_SCRIPT.test(script) ? script.matchAll(/\$\{?([A-Za-z_]\w*)/g) : []
  const direct = [...script.matchAll(READ), ...inShell].map(([, first, second]) => first ?? second ?? '')
  const destructured = [...script.matchAll(DESTRUCTURED)].flatMap(([, list = '']) =>
    list.split(',').flatMap((item) => /^\s*(\w+)/.exec(item)?.[1] ?? []),
  )
  return [...new Set([...direct, ...destructured])]
}
