import { REASONING_CLOSES, REASONING_OPENS } from '../reading/reasoning.js';

const OPENS_HERE = new RegExp(`^(?:${REASONING_OPENS.source})`);
const MAX_TAG_CHARS = 20;

/** Drops the reasoning at the start of a stream, and passes on what follows it. */
export class ReasoningSkipper {
  private pending = '';
  private state: 'start' | 'reasoning' | 'answer';

  constructor(startsInReasoning: boolean) {
    this.state = startsInReasoning ? 'reasoning' : 'start';
  }

  push(piece: string): string {
    if (this.state === 'answer') return piece;
    this.pending += piece;
    if (this.state === 'start') {
      this.pending = this.pending.trimStart();
      if (OPENS_HERE.test(this.pending)) this.state = 'reasoning';
      else if (/^(?:[<[◁]|$)/.test(this.pending) && this.pending.length < MAX_TAG_CHARS) return '';
      else return this.beginAnswer(0);
    }
    const close = REASONING_CLOSES.exec(this.pending);
    if (close) return this.beginAnswer(close.index + close[0].length);
    this.pending = this.pending.slice(-MAX_TAG_CHARS);
    return '';
  }

  private beginAnswer(at: number): string {
    this.state = 'answer';
    return this.pending.slice(at);
  }
}
