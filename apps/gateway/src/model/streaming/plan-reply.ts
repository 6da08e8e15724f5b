import { parseJson } from '../reading/json.js';

/** A plan that opens with its reply, or by calling nothing. */
const SPEAKS =
  /^\s*(?:```\w*\s*)?\{\s*(?:"action"\s*:\s*\{\s*"name"\s*:\s*"none"\s*(?:,\s*"args"\s*:\s*\{\s*\}\s*)?\}\s*,\s*)?"reply"\s*:\s*"/;
const MAX_OPENING_CHARS = 200;
const WHOLE_CHARACTERS = /^(?:[^"\\]|\\[^u]|\\u[\da-f]{4})*/i;

/** Picks the `reply` out of a plan as it streams, where the plan has already said that it calls nothing. */
export class PlanReply {
  private pending = '';
  private state: 'opening' | 'reply' | 'done' = 'opening';

  push(piece: string): string {
    if (this.state === 'done') return '';
    this.pending += piece;
    if (this.state === 'opening') {
      const opening = SPEAKS.exec(this.pending);
      if (!opening) {
        if (this.pending.length > MAX_OPENING_CHARS) this.state = 'done';
        return '';
      }
      this.pending = this.pending.slice(opening[0].length);
      this.state = 'reply';
    }
    const ready = WHOLE_CHARACTERS.exec(this.pending)?.[0] ?? '';
    const text = parseJson(`"${ready}"`);
    this.pending = this.pending.slice(ready.length);
    if (typeof text !== 'string' || this.pending.startsWith('"')) this.state = 'done';
    return typeof text === 'string' ? text : '';
  }
}
