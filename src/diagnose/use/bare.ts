import type { Fault } from '../../record/findings.ts'

/** A step that was not seen working without the plugin cannot be held against it. */
export function unlessBareToo(fault: Fault, worksBare: boolean): Fault {
  if (worksBare) return fault
  return {
    code: 'not-checked',
    severity: 'note',
    blame: 'harness',
    message: `${fault.message}; this step does not work without the plugin either`,
    fix: 'Drive it on another dsh.',
  }
}
