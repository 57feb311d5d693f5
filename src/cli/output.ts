export interface OutputFlags {
  out?: string
  json?: boolean
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2))
