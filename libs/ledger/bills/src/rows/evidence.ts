import type { ReadOptions } from '../bill.js';
import type { Table } from '../table/table.js';
import { CARD_COLUMN, CREDIT_CARD, CREDIT_CARD_COLUMN, THANKS_FOR_PAYMENT } from './phrases.js';
import type { Payment } from './read-payments.js';
import { type Steps, stepsOf } from './running-balance.js';

/**
 * What a table says as a whole. Each decision about a row asks in this order: the format's own fields, the running
 * balance, the account's kind, and the row's words.
 */
export interface Evidence {
  table: Table;
  payments: Payment[];
  hasSigns: boolean;
  steps?: Steps;
  /** Whether it is a credit card's statement. */
  isCard: boolean;
  /** Nothing says what account it is of, and it has a column that cards have. */
  mayBeCard: boolean;
  isKindKnown: boolean;
}

export function evidenceOf(table: Table, payments: Payment[], options: ReadOptions, openingMinor?: number): Evidence {
  const kind = options.account?.kind ?? table.layout?.account?.kind;
  const headings = table.names.join(' ');
  // A current account's PDF may advertise the bank's credit card above its table.
  const mayAdvertise = table.sheet.pdf && table.has('balance');
  const isCard = kind
    ? kind === 'card'
    : (CREDIT_CARD.test(table.notes) && !mayAdvertise) ||
      (CREDIT_CARD_COLUMN.test(headings) && !table.has('balance')) ||
      (!table.has('balance') && payments.some(({ description }) => THANKS_FOR_PAYMENT.test(description)));
  return {
    table,
    payments,
    hasSigns: payments.some(({ figure }) => figure.sign),
    steps: stepsOf(payments, openingMinor),
    isCard: isCard && !table.layout?.family,
    mayBeCard: !kind && CARD_COLUMN.test(headings) && !table.has('balance'),
    isKindKnown: Boolean(kind),
  };
}
