import type { Args } from '#contracts';
import type { Saying } from './replies/sayings.js';

export interface PlannedCall {
  name: string;
  args: Args;
}

/** What the phrasebook does next: call tools, show calls for a yes, or say something, perhaps above some choices. */
export type Step =
  { calls: PlannedCall[] } | { draft: PlannedCall[] } | { say: Saying; items?: Item[]; choices?: string[] };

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
