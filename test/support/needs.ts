/** Whether tests that need `tool` can run. In CI a missing tool is a failure; elsewhere it is a notice. */
export function available(tool: string, found: unknown) {
  if (found) return true
  if (process.env.CI) throw new Error(`${tool} is missing, and CI must run every test`)
  console.warn(`Skipping the tests that need ${tool}: it is not installed.`)
  return false
}
