import { type DatedAmount, type TimeMention } from '#language';
import { CURRENCY_TALK } from '#ledger/words';
import type { ItemType } from '#ledger/api';
import type { Party } from '../grammar/parties.js';
import type { Phrase } from '../grammar/phrase.js';

/** Who shares a bill with the user. */
export interface Sharing {
  /** Everyone, the user included. Unknown until the message says. */
  heads?: number;
  others: Party[];
  /** The user's own part, where it is stated. Otherwise the parts are equal. */
  own?: number;
  /** The user paid for everyone, so the others owe their parts. */
  paidAll?: boolean;
}

/** One thing that a message says of the user's money. */
export interface Fact {
  /** Null where the words do not say which way the money went. */
  type: ItemType | 'balance' | null;
  amount: number;
  currency?: string;
  time?: TimeMention;
  title: string;
  /** The bank's message that it was read from, by which the ledger knows one that is pasted again. */
  sms?: string;
  /** What paid, received or holds the balance. For a transfer, where it came from. */
  account?: Party;
  toAccount?: Party;
  /** The money came into `account`, whatever its type turns out to be. */
  arrived?: boolean;
  /** What it came to in the currency of the account that paid, or of the one that a transfer went to. */
  converted?: { amount: number; currency?: string };
  /** Some of what the amount was for. */
  parts?: { title: string; amount: number }[];
  /** The transfer whose interest or fee this is. One account paid both. */
  partOf?: Fact;
  sharing?: Sharing;
  /** The words that it was read from. */
  phrase: Phrase;
  /**
   * The amount may not be what was paid. It is the price of one, a price before its discount, or a price `reduced` by a
   * discount that the user may have taken off already.
   */
  open?: 'unit' | 'listed' | 'reduced';
  /** The message has said in so many words that this is what was paid. */
  settled?: boolean;
  /** The words say that no money moved: it lies `ahead` or did not happen, or is only `held` or owed. */
  unpaid?: 'ahead' | 'held';
  /** It was not read whole, so the user must see it first. */
  doubtful?: boolean;
}

export function factOf(type: Fact['type'], phrase: Phrase, title: string): Fact {
  const [{ amount, time }] = phrase.amounts as [DatedAmount];
  return { type, amount: amount.value, currency: amount.unit, time, title, phrase };
}

/** It speaks of a currency, such as pesos, without saying which. */
export const lacksCurrency = ({ currency, converted, phrase }: Fact): boolean =>
  !currency && !converted && phrase.has(CURRENCY_TALK);

/** The person whom a form's slot names, who may be new to the book. */
export function personIn(slot: Phrase): Party {
  const name = slot.without(/^(?:我|my |our |the )/).typed;
  return slot.parties[0] ?? { name, kind: 'person', fits: [] };
}

export const newPerson = (name: string): Party => ({ name, kind: 'person', fits: [] });
