import { stringify } from 'yaml'
import { DEFAULT_OUT } from '../../record/store.ts'
import type { PackageManager } from './package-manager.ts'

export const WORKFLOW_FILE = '.github/workflows/dsh-drive.yml'

/** It runs the project's own dsh-drive, and through the targets file its tests. */
export function workflowText({ setUp, exec }: PackageManager): string {
  const steps = [
    { uses: 'actions/checkout@v5' },
    { uses: 'actions/setup-node@v6', with: { 'node-version': 24, 'package-manager-cache': false } },
    ...setUp,
    { run: `${exec} dsh-drive --reporter junit` },
    {
      uses: 'actions/upload-artifact@v6',
      if: '${{ !cancelled() }}',
      with: { name: 'dsh-drive', path: DEFAULT_OUT, 'include-hidden-files': true },
    },
  ]
  return stringify({
    name: 'dsh-drive',
    on: ['push', 'pull_request'],
    permissions: { contents: 'read' },
    jobs: { drive: { 'runs-on': 'ubuntu-latest', steps } },
  })
}
