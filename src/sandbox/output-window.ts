const WINDOW_BYTES = 2 * 2 ** 20

/** The end of a stream, in constant memory however much is written. */
export class OutputWindow {
  #chunks: Buffer[] = []
  #bytes = 0
  #overflowed = false

  push(chunk: Buffer): void {
    this.#chunks.push(chunk)
    this.#bytes += chunk.length
    if (this.#bytes <= 2 * WINDOW_BYTES) return
    this.#chunks = [Buffer.concat(this.#chunks).subarray(-WINDOW_BYTES)]
    this.#bytes = WINDOW_BYTES
    this.#overflowed = true
  }

  /** Whether the start of the stream was dropped. */
  get overflowed(): boolean {
    return this.#overflowed
  }

  text(): string {
    const text = Buffer.concat(this.#chunks).toString()
    // The window may open inside a secret, which no redactor would recognise, so the first word goes too.
    return this.#overflowed ? text.replace(/^\S{0,65536}/, '') : text
  }
}
