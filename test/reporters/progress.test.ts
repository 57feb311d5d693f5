import { expect, onTestFinished, test, vi } from 'vitest'
import { Progress } from '../../reporters/terminal.ts'

test('a log that is no terminal is told what runs, less and less often, and nothing after the end', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const lines = []
  const progress = new Progress({ write: (text) => lines.push(text) } as never, 1)
  progress.at('notes', 'install')
  vi.advanceTimersByTime(5000)
  progress.at('notes', 'smoke')
  vi.advanceTimersByTime(20_000)
  progress.close()
  vi.runAllTimers()
  expect(lines).toEqual(['… notes: install\n', '… notes: smoke\n'])
})
