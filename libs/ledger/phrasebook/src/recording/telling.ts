import type { TimeMention } from '#language';
import type { ItemType } from '#ledger/api';
import { lacksCurrency, type Fact } from '../facts/fact.js';

/** A message that may tell of money, with what the user has since said in answer to questions about it. */
export interface Telling {
  message: string;
  today: string;
  /** The answers came on a later day, so an entry with no date needs that of the message. */
  isLate?: boolean;
  /** Nobody is there to answer, so a draft with the likelier reading takes the place of a question. */
  isUnattended?: boolean;
  type?: ItemType;
  amount?: number;
  share?: { own?: number; heads?: number };
  /** What an amount in another currency came to. */
  charged?: number;
  currency?: string;
  date?: string;
  accounts?: string[];
}

const onDay = (day: string): TimeMention => ({ from: 0, to: 0, readings: [{ start: day, end: day }] });

/** Gives each answer to the first fact that lacks it. If there is only one fact, an amount replaces its own. */
export function withAnswers(read: Fact[], told: Telling): Fact[] {
  const facts = read.map((fact) => ({ ...fact }));
  const give = (lacks: (fact: Fact) => unknown, answer: (fact: Fact) => Partial<Fact>): void => {
    const fact = facts.find(lacks);
    if (fact) Object.assign(fact, answer(fact));
  };
  const { type, amount, share, charged, currency, date } = told;
  if (type)
    give(
      (fact) => !fact.type,
      ({ account, arrived }) =>
        type === 'transfer' && arrived ? { type, account: undefined, toAccount: account } : { type },
    );
  if (amount)
    give(
      (fact) => read.length === 1 || fact.open || !(fact.amount > 0),
      (fact) => ({
        amount: fact.amount < 0 && fact.type === 'balance' ? -amount : amount,
        open: undefined,
      }),
    );
  if (share)
    give(
      ({ sharing }) => sharing && !sharing.heads && !sharing.own,
      ({ sharing }) => ({ sharing: { ...sharing!, ...share } }),
    );
  if (currency) give(lacksCurrency, () => ({ currency }));
  if (charged)
    give(
      (fact) => fact.currency && !fact.converted,
      () => ({ converted: { amount: charged } }),
    );
  for (const fact of facts) {
    if (!fact.type && told.isUnattended)
      Object.assign(fact, { type: fact.arrived ? 'income' : 'expense', doubtful: true });
    const [days] = fact.time?.readings ?? [];
    if (!fact.time && told.isLate) fact.time = onDay(told.today);
    else if (fact.time && date && (!days || days.start !== days.end)) fact.time = onDay(date);
  }
  return facts;
}
