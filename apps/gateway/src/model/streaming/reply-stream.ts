import type { Listener } from '../types.js';
import { PlanReply } from './plan-reply.js';
import { ReasoningSkipper } from './reasoning-skipper.js';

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
