import type { LoggedEvent } from '#platform';

/**
 * Hides what faults leave in a run's log: events written twice, and text from a step that was replaced.
 * Every reader feeds it the log from the start, so all agree on what a client has seen.
 */
export class EventFilter {
  private readonly seen = new Set<string>();
  private fencingToken = 0;
  /** The reply as the client has it. Null where it may hold text from a log that has since been lost. */
  text: string | null = '';

  admits({ name, data, once, fencingToken = this.fencingToken }: LoggedEvent): boolean {
    const isStale = fencingToken < this.fencingToken;
    this.fencingToken = Math.max(this.fencingToken, fencingToken);
    if (once) return !this.seen.has(once) && Boolean(this.seen.add(once));
    if (isStale) return false;
    if (name === 'reply_delta' && this.text !== null) this.text += (data as { text: string }).text;
    if (name !== 'reply_reset') return true;
    const hadText = this.text !== '';
    this.text = '';
    return hadText;
  }
}

/** Orders the ids that Redis gives to events, `<milliseconds>-<sequence>`. */
export function isAfter(id: string, other: string): boolean {
  const [[ms = 0, n = 0], [otherMs = 0, otherN = 0]] = [id.split('-').map(Number), other.split('-').map(Number)];
  return ms > otherMs || (ms === otherMs && n > otherN);
}
