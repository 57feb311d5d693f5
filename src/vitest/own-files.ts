import { builtFile } from '../support/package-info.ts'

/** Matches our built files, which Node must load as they are even where we are not in a `node_modules`. */
export const OWN_FILES: RegExp = new RegExp(
  builtFile('')
    .replaceAll('\\', '/')
    .replaceAll(/[^\w/]/g, '\\$&'),
)
