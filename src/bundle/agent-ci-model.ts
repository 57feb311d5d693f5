import { z } from 'zod'
import type { Context } from './dsh-api.ts'

const deepSeekSchema = z.object({ apiKeyEnv: z.string().optional(), baseURL: z.string().optional() })

/** The key that dsh's Models page keeps, which is in no variable, with the endpoint that it is meant for. */
export async function realModelVariables(ctx: Context): Promise<Record<string, string>> {
  const sections = ctx.get('settings')?.describe() ?? []
  const settings = deepSeekSchema.safeParse(sections.find(({ ns }) => ns === 'llm-deepseek')?.value).data
  // Where the endpoint cannot be told, the key could go to the wrong one.
  if (!settings) return {}
  const { apiKeyEnv = 'DEEPSEEK_API_KEY', baseURL } = settings
  const key = await ctx.get('credentials')?.resolve(apiKeyEnv)
  if (!key) return {}
  if (baseURL === undefined) return { DEEPSEEK_API_KEY: key.value }
  return {
    DEEPSEEK_API_KEY: key.value,
    DEEPSEEK_BASE_URL: baseURL,
    // A web search sends the same key.
    DEEPSEEK_SEARCH_BASE_URL: process.env.DEEPSEEK_SEARCH_BASE_URL ?? baseURL,
  }
}
