// The program that `driveInChild` starts. Its request comes on stdin, and its answer is one line on stdout.
import { json } from 'node:stream/consumers'
import { messageOf } from '../support/errors.ts'
import { onStopSignal, outliveClosedStreams } from '../support/stop-signals.ts'
import { Redactor } from '../redact/redact.ts'
import { drive } from '../vitest/run.ts'
import { childRequestSchema, type ChildAnswer } from './drive-request.ts'

const stop = new AbortController()
onStopSignal(() => stop.abort())
outliveClosedStreams()

let answer: ChildAnswer
try {
  const request = childRequestSchema.parse(await json(process.stdin))
  answer = { matrixId: (await drive({ ...request, signal: stop.signal, progress: process.stderr })).matrix?.id }
} catch (error) {
  answer = { problem: new Redactor().text(messageOf(error)) }
}
console.log(`\n${JSON.stringify(answer)}`)
