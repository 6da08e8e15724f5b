import type { Run } from '../client/types.js';
import { printable } from '../printable.js';
import type { RunEvent } from './run-follower.js';

export interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

/** Shows a run: the reply on `out`, and all else on `aside`, so that a pipe carries only replies. */
export class Transcript {
  private streamed = '';

  constructor(
    private readonly out: Output,
    private readonly aside: Output,
  ) {}

  show(event: RunEvent): void {
    switch (event.type) {
      case 'reply_delta':
        // Streamed text may be withdrawn, which a reader of a pipe could not tell.
        if (!this.out.isTTY) return;
        this.streamed += event.text;
        this.out.write(printable(event.text));
        return;
      case 'reply_reset':
        return this.withdraw();
      case 'tool_call':
        return this.note(`  → ${event.name} ${JSON.stringify(event.args)}`);
      case 'tool_result':
        return this.note(`  ${event.result.success ? '✓' : '✗'} ${event.result.message}`);
    }
  }

  finish({ reply, status, error }: Run): void {
    if (!reply?.startsWith(this.streamed)) this.withdraw();
    if (reply) this.out.write(`${printable(reply.slice(this.streamed.length))}\n`);
    this.streamed = '';
    if (error) this.note(`${error.message} (${error.code})`);
    else if (status === 'cancelled' && !reply) this.note('Cancelled.');
  }

  note(line: string): void {
    this.withdraw();
    this.aside.write(`${printable(line)}\n`);
  }

  private withdraw(): void {
    if (this.streamed) this.out.write(' [withdrawn]\n');
    this.streamed = '';
  }
}
