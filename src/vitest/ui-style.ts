import type { Plugin } from 'vitest/config'

const STYLE_SHEET = /\/assets\/index-[\w-]+\.css$/
const WRAPPED = '.task-error, .task-error pre, .grid > pre { white-space: pre-wrap; overflow-wrap: anywhere }'

/** Makes the vitest UI wrap long causes. Line breaks in the messages would fit one width, and reach every reporter. */
export const wrapLongLines: NonNullable<Plugin['configureServer']> = (server) => {
  const { ui, uiBase } = server.config.test ?? {}
  if (!ui || uiBase === undefined) return
  server.middlewares.use(uiBase, ({ url = '', originalUrl = '' }, response, next) => {
    if (!STYLE_SHEET.test(url)) return next()
    response.setHeader('Content-Type', 'text/css')
    response.end(`@import ${JSON.stringify(`${originalUrl}?original`)};\n${WRAPPED}\n`)
  })
}
