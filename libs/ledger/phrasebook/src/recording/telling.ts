import type { TimeMention } from '#language';
import type { ItemType } from '#ledger/api';
import { lacksCurrency, type Statement } from '../statements/statement.js';

/** A message that may tell of money, with what the user has since said in answer to questions about it. */
export interface Telling {
  message: string;
  today: string;
  /** The answers came on a later day, so an entry with no date needs that of the message. */
  isLate?: boolean;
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

/** Gives each answer to the first statement that lacks it. An amount also replaces that of a statement alone. */
export function withAnswers(read: Statement[], told: Telling): Statement[] {
  const statements = read.map((statement) => ({ ...statement }));
  const give = (
    lacks: (statement: Statement) => unknown,
    answer: (statement: Statement) => Partial<Statement>,
  ): void => {
    const statement = statements.find(lacks);
    if (statement) Object.assign(statement, answer(statement));
  };
  const { type, amount, share, charged, currency, date } = told;
  if (type)
    give(
      (statement) => !statement.type,
      ({ account, arrived }) =>
        type === 'transfer' && arrived ? { type, account: undefined, toAccount: account } : { type },
    );
  if (amount)
    give(
      (statement) => read.length === 1 || statement.open || !(statement.amount > 0),
      (statement) => ({
        amount: statement.amount < 0 && statement.type === 'balance' ? -amount : amount,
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
      (statement) => statement.currency && !statement.converted,
      () => ({ converted: { amount: charged } }),
    );
  for (const statement of statements) {
    const [days] = statement.time?.readings ?? [];
    if (!statement.time && told.isLate) statement.time = onDay(told.today);
    else if (statement.time && date && (!days || days.start !== days.end)) statement.time = onDay(date);
  }
  return statements;
}
