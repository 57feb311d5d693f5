export const escaped = (text: string): string => text.replaceAll(/[&<>"']/g, (it) => `&#${it.charCodeAt(0)};`)

/** JSON that the browser does not run. With no "<" in it, nothing inside can end the element. */
export function dataElement(id: string, value: unknown): Buffer {
  const json = JSON.stringify(value).replaceAll('<', '\\u003c')
  return Buffer.from(`<script type="application/json" id="${id}">${json}</script>\n`)
}
