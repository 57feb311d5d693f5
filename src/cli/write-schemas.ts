import { join } from 'node:path'
import { writeJson } from '../support/files.ts'
import { PACKAGE_ROOT } from '../support/package-info.ts'
import { JSON_SCHEMAS } from './json-schemas.ts'

for (const [name, schema] of Object.entries(JSON_SCHEMAS)) await writeJson(join(PACKAGE_ROOT, 'schemas', name), schema)
