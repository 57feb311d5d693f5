import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findModule } from '../../src/gradle/modules.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const APPLICATION = 'plugins { id("com.android.application") }'
const LIBRARY = "apply plugin: 'com.android.library'"

test.each([
  ['a root with sources', '', { 'build.gradle': LIBRARY, 'src/main/A.java': '' }],
  ['a project with no sign of Android', '', { 'settings.gradle': "include 'core'", 'core/build.gradle': '' }],
  [
    'a root that only declares the plugin',
    ':phone',
    {
      'build.gradle.kts': 'plugins {\n  id("com.android.application") version "8.5.0" apply false\n}',
      'src/notes.txt': '',
      'settings.gradle.kts': 'include(":phone")',
      'phone/build.gradle.kts': APPLICATION,
    },
  ],
  [
    'a root that configures the others',
    ':lib',
    { 'build.gradle': 'subprojects { android { } }', 'settings.gradle': "include 'lib'", 'lib/build.gradle': LIBRARY },
  ],
  [
    'a list of includes with a BOM, CRLF and comments',
    ':ui:kit',
    {
      'settings.gradle': "\uFEFFinclude ':core', // plain\r\n  ':ui:kit'\r\n// include ':old'\r\n/* include ':old' */",
      'core/build.gradle': '// not com.android.library',
      'old/build.gradle': APPLICATION,
      'ui/kit/build.gradle': "def url = 'https://example.com'; android {\r\n}",
    },
  ],
  [
    ':app among several',
    ':app',
    { 'settings.gradle': "include ':a', ':app'", 'a/build.gradle': APPLICATION, 'app/build.gradle': APPLICATION },
  ],
  [
    'one application, by its catalogue alias, among libraries',
    ':tv',
    {
      'settings.gradle.kts': 'include(\n  ":a",\n  ":tv",\n)',
      'a/build.gradle': LIBRARY,
      'tv/build.gradle.kts': 'plugins { alias(libs.plugins.androidApplication) }',
    },
  ],
  [
    'a multiplatform library',
    ':shared',
    {
      'settings.gradle': "include ':shared'",
      'shared/build.gradle.kts': 'plugins { id("com.android.kotlin.multiplatform.library") }',
    },
  ],
  [':app behind a convention plugin', ':app', { 'settings.gradle': "include ':app'", 'app/build.gradle': '' }],
  ['computed includes', ':ui', { 'settings.gradle': 'names.each { include it }', 'ui/build.gradle': LIBRARY }],
])('detects the module of %s', async (_name, path, files) => {
  expect((await findModule(scratch(files))).path).toBe(path)
})

test('does not guess between equals', async () => {
  const root = scratch({ 'settings.gradle': "include 'a', 'b'", 'a/build.gradle': LIBRARY, 'b/build.gradle': LIBRARY })
  await expect(findModule(root)).rejects.toThrow('several Android modules: :a, :b. Name the module.')
})

test('a named module has a folder, which the settings may move', async () => {
  const root = scratch({
    'settings.gradle': "include ':ui'\nproject(':ui').projectDir = new File(rootDir, 'libs/ui')",
    'libs/ui/build.gradle': '',
  })
  expect(await findModule(root, 'ui')).toEqual({ path: ':ui', folder: join(root, 'libs/ui') })
  expect(await findModule(root, ':')).toEqual({ path: '', folder: root })
  await expect(findModule(root, 'iu')).rejects.toThrow(/module :iu has no folder at .*The settings include :ui\./)
})
