// The program that `guardedRun` leaves behind to clean up.
import { sweepRun } from './sweep.ts'

await sweepRun(process.argv[2] ?? '')
