import { defineConfig } from 'rolldown'
import manifest from './package.json' with { type: 'json' }

export default defineConfig([
  { input: 'src/host/index.ts', platform: 'node', external: ['zod'], output: { file: 'dist/index.js' } },
  {
    input: 'src/page/index.tsx',
    // dsh's page lends these, and takes a browser half only as a factory that it can call with its own `require`.
    external: ['react', 'react/jsx-runtime', '@deepseek-ai/dsh-client-ui-primitives'],
    moduleTypes: { '.css': 'text' },
    output: {
      file: 'dist/client.cjs',
      format: 'cjs',
      banner: `window.__ModuleLoader__.load({ id: '${manifest.name}', factory(require) { const exports = {};`,
      footer: 'return exports } })',
    },
  },
])
