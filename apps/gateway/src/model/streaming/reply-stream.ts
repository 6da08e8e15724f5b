import { parseJson } from '../reading/json.js';
import { REASONING_CLOSES, REASONING_OPENS } from '../reading/reasoning.js';
import type { Listener } from '../types.js';

/** What could open markup, JSON or a fence. From there on, text waits until the whole answer has been read. */
const SUSPECT = /<[a-z/|｜]|\{|◁|```|\[(?:[A-Z]{2}|\/|\s*\{)/i;
const SUSPECT_SO_FAR = /(?:<|`{1,2}|\[(?:[A-Z]|\s*)|[\ud800-\udbff])$/;
const CLAIM_WINDOW_CHARS = 120;

export interface StreamRules {
  plan: boolean;
  startsInReasoning: boolean;
  toolNames: string[];
  /** True of text that is likely to be withdrawn. */
  holdsBack?: (text: string) => boolean;
}

/** Shows a reply as it is written, holding back whatever may turn out not to be one. */
export class ReplyStream {
  private shown = '';

  constructor(private readonly listener: Listener) {}

  /** Starts on a new answer, and returns what takes its pieces. */
  open({ plan, startsInReasoning, toolNames, holdsBack }: StreamRules): (piece: string) => void {
    const skipper = new ReasoningSkipper(startsInReasoning);
    const planReply = plan ? new PlanReply() : undefined;
    let pending = '';
    let recent = '';
    let held = false;
    return (piece) => {
      if (held) return;
      const answer = skipper.push(piece);
      pending += planReply ? planReply.push(answer) : answer;
      if (this.shown === '') pending = pending.trimStart();
      const suspectAt = pending.search(SUSPECT);
      // What comes before a closing tag was reasoning.
      const text = pending.startsWith('</', suspectAt) ? '' : safeStart(pending, suspectAt, toolNames);
      recent = recent.slice(-CLAIM_WINDOW_CHARS) + text;
      const isWithheld = holdsBack?.(recent) ?? false;
      held = suspectAt >= 0 || isWithheld;
      pending = pending.slice(text.length);
      if (!isWithheld) this.show(text);
    };
  }

  /** Makes what the listener has seen equal to `reply`. */
  settle(reply: string): void {
    if (!reply.startsWith(this.shown)) {
      this.shown = '';
      this.listener.onReset();
    }
    this.show(reply.slice(this.shown.length));
  }

  private show(text: string): void {
    if (text === '') return;
    this.shown += text;
    this.listener.onText(text);
  }
}

function safeStart(pending: string, suspectAt: number, toolNames: string[]): string {
  const text = (suspectAt < 0 ? pending.replace(SUSPECT_SO_FAR, '') : pending.slice(0, suspectAt)).trimEnd();
  // One format writes the tool's name before any markup.
  return toolNames.some((name) => name.startsWith(text)) ? '' : text;
}

/** A plan that opens with its reply, or by calling nothing. */
const SPEAKS =
  /^\s*(?:```\w*\s*)?\{\s*(?:"action"\s*:\s*\{\s*"name"\s*:\s*"none"\s*(?:,\s*"args"\s*:\s*\{\s*\}\s*)?\}\s*,\s*)?"reply"\s*:\s*"/;
const MAX_OPENING_CHARS = 200;
const WHOLE_CHARACTERS = /^(?:[^"\\]|\\[^u]|\\u[\da-f]{4})*/i;

/** Picks the `reply` out of a plan as it streams, where the plan has already said that it calls nothing. */
class PlanReply {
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

const OPENS_HERE = new RegExp(`^(?:${REASONING_OPENS.source})`);
const MAX_TAG_CHARS = 20;

/** Drops the reasoning at the start of a stream, and passes on what follows it. */
class ReasoningSkipper {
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
