import type { Check } from './check.ts'

export const realModel: Check<'model'> = ({ model: { problem, controlCompletes } }) => {
  if (!problem) return []
  if (controlCompletes) return [{ code: 'turn-failed', message: `the real model's turn failed: ${problem.message}` }]
  const fix =
    problem.kind === 'no-key'
      ? 'Set `DEEPSEEK_API_KEY`, and name it in `forwardEnv`.'
      : 'Check the key, its account and the way to the model, then drive again.'
  return [{ code: 'not-checked', message: `the task was not completed by the real model: ${problem.message}`, fix }]
}
