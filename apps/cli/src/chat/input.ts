import { createInterface } from 'node:readline';

/** Lines from a terminal or a pipe. Lines that arrive during a run wait for their turn. */
export class Input {
  readonly isInteractive = process.stdin.isTTY === true;
  private readonly reader = createInterface({
    input: process.stdin,
    output: this.isInteractive ? process.stderr : undefined,
  });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private returned?: string;
  private isClosed = false;

  constructor(onInterrupt: () => void) {
    this.reader.on('SIGINT', onInterrupt).on('close', () => (this.isClosed = true));
    process.on('SIGINT', onInterrupt);
  }

  /** The next line that is not blank, or undefined at the end of the input. */
  async next(prompt: string): Promise<string | undefined> {
    let line = this.returned;
    this.returned = undefined;
    while (!line) {
      if (this.isInteractive && !this.isClosed) {
        this.reader.setPrompt(prompt);
        this.reader.prompt();
      }
      const { done, value } = await this.lines.next();
      if (done) return undefined;
      line = value.trim();
    }
    return line;
  }

  /** Makes `line` the next one again. */
  putBack(line: string): void {
    this.returned = line;
  }

  close(): void {
    this.reader.close();
  }
}
