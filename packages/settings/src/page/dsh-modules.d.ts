// What we use of the components that dsh's page lends to every browser half. Its icons change their names.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ButtonHTMLAttributes, FC, ReactNode } from 'react'

  export const Button: FC<
    {
      variant?: 'primary' | 'ghost' | 'outline'
      size?: 'md' | 'sm'
      icon?: ReactNode
    } & ButtonHTMLAttributes<HTMLButtonElement>
  >
  export const StateDot: FC<{ state: 'done' | 'warning' | 'ongoing' | 'error' }>
}

declare module '*.css' {
  const text: string
  export default text
}
