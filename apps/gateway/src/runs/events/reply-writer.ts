import type { EventLog, LoggedEvent } from '#platform';
import type { Run } from '../logic/run.js';

/** Models write a token at a time. This gathers them into events about as often as a screen redraws. */
export const GATHER_MS = 25;
/** Events stay in Redis for a while. Text past this many characters reaches the client with the stored reply. */
const MAX_STREAMED = 64_000;

/** Sends the model's text as events while it is being written. */
export class ReplyWriter {
  private sent = '';
  private unsent = '';
  private room = MAX_STREAMED;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly events: EventLog,
    private readonly run: Pick<Run, 'id' | 'fencingToken'>,
    /** No text is sent before this has settled, so that it follows the events of the results before it. */
    private readonly after?: Promise<unknown>,
  ) {}

  add(text: string): void {
    if ((this.room -= text.length) < 0) return;
    this.unsent += text;
    this.timer ??= setTimeout(() => void this.flush(), GATHER_MS);
  }

  reset(): void {
    if (this.sent) this.append({ name: 'reply_reset', data: {} });
    this.sent = this.unsent = '';
  }

  /** Gives the text that was sent. The rest goes out with the stored reply. */
  close(): string {
    clearTimeout(this.timer);
    this.unsent = '';
    return this.sent;
  }

  private async flush(): Promise<void> {
    if (this.after) await Promise.allSettled([this.after]);
    this.timer = undefined;
    if (!this.unsent) return;
    this.append({ name: 'reply_delta', data: { text: this.unsent } });
    this.sent += this.unsent;
    this.unsent = '';
  }

  private append(event: LoggedEvent): void {
    void this.events.append(this.run.id, [{ ...event, fencingToken: this.run.fencingToken }]);
  }
}
