import type { Args } from '#contracts';
import type { Doubt, Saying } from './replies/sayings.js';

export interface PlannedCall {
  name: string;
  args: Args;
  /** It makes the call a draft, which the gateway puts to the user. */
  doubt?: Doubt;
}

/** A saying, followed by the `words` that it is about or by a numbered list. */
interface Reply {
  say: Saying;
  words?: string;
  items?: Item[];
  choices?: string[];
  /** The question is about a message that was not read whole. */
  doubtful?: boolean;
}

/** What the phrasebook does next. */
export type Step = { calls: PlannedCall[] } | Reply;

/** A ledger entry, as tool results hold it. */
export interface Item {
  id: string;
  title: string;
  category: string;
  amount: number;
  currency: string;
  date: string;
  type: string;
}

export const callTo = (name: string, args: Args = {}): { calls: PlannedCall[] } => ({ calls: [{ name, args }] });

/** All of a message is recorded or none of it, so each of its calls waits for the user's yes. */
export const asDrafts = (calls: PlannedCall[]): PlannedCall[] =>
  calls.map((call) => ({ ...call, doubt: call.doubt ?? doubtOf(call) }));

function doubtOf({ name, args }: PlannedCall): Doubt {
  if (name === 'edit_account') return 'newAccount';
  return name === 'set_balance' && Number(args.amount) < 0 ? 'unreadDebt' : 'unread';
}
