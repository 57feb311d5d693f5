import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { bundleSubfolders, readManifest } from '../harness/add-package.ts'
import { PINNED_VERSION } from '../harness/default-harness.ts'
import { UsageError } from '../support/errors.ts'
import { counted } from '../support/wording.ts'
import { TARGETS_FILE_NAMES } from '../targets/targets-file.ts'

const FILE = 'dsh-drive.yaml'
const PLACEHOLDER = './my-plugin'

/** Writes a targets file into `folder`, and returns what to tell the user. It never replaces one. */
export async function writeStarterFile(folder: string, given: string[]): Promise<string> {
  const existing = TARGETS_FILE_NAMES.find((name) => existsSync(join(folder, name)))
  if (existing) throw new UsageError(`${existing} is here already; edit it, or remove it first`)
  const specs = given.length > 0 ? [...new Set(given)] : await pluginsIn(folder)
  await writeFile(join(folder, FILE), starterText(specs.length > 0 ? specs : [PLACEHOLDER]), { flag: 'wx' })
  return specs.length > 0
    ? `Wrote ${FILE} with ${counted(specs.length, 'target')}. Run dsh-drive to drive ${specs.length > 1 ? 'them' : 'it'}.`
    : `Wrote ${FILE}. There is no plugin here, so put yours in place of ${PLACEHOLDER}, then run dsh-drive.`
}

async function pluginsIn(folder: string): Promise<string[]> {
  if ((await readManifest(folder))?.dsh.bundle) return ['.']
  return (await bundleSubfolders(folder)).map((subfolder) => `./${subfolder}`)
}

function starterText(specs: string[]): string {
  const entries = stringify(
    specs.map((spec) => ({ spec })),
    { lineWidth: 0 },
  )
  return `# yaml-language-server: $schema=./node_modules/dsh-drive/schemas/targets.schema.json

defaults:
  # A path, an npm version or tag, pypi:VERSION, or a list of them.
  # Without it: the dsh on PATH, else npm's latest.
  # dsh: ${PINNED_VERSION}
  profile: auto

# Folders, tarballs, npm or git specs. Paths are relative to this file.
targets:
${entries.trimEnd().replaceAll(/^/gm, '  ')}
    # Have the plugin's own tools and commands called:
    # capability:
    #   - { kind: tool, name: my_tool, args: { text: hi }, expect: hi }
`
}
