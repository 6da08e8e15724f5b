import type { ReadOptions, Wording } from '../bill.js';
import type { Side } from '../cells/number.js';
import { fold } from '../table/find-header.js';
import { textOf } from '../table/sheet.js';
import type { Evidence } from './evidence.js';
import { LEADING_REFUND } from './phrases.js';
import type { Payment } from './read-payments.js';
import { isMostlyAboveZero } from './running-balance.js';
import { signMeaningOf, wordsSay } from './sign-meaning.js';

/** `back` is spending that was returned. `neutral` is what the bill counts as neither income nor spending. */
export type Direction = Side | 'back' | 'neutral';

export interface Directions {
  /** Nothing where the row's direction is a word that is not known. */
  of(payment: Payment): Direction | undefined;
  /** Whether nothing but its words told the row's direction. */
  isGuess?(payment: Payment): boolean;
  /** Only card statements count spending as positive beside negative amounts. */
  spendingIsPositive?: boolean;
  /** Whether version 0.2 may have read the rows the other way round. */
  wereMisread?: boolean;
}

const WORDS: Record<Direction, string> = {
  out: '支出 支 借 借方 借dr 借记 出账 转出 付款 消费 debit dr db d dbit out o outgoing expense expenses exp withdrawal soll s af debet ausgang ausgabe cargo',
  in: '收入 收 贷 贷方 贷cr 贷记 入账 转入 收款 credit cr c crdt k kredit kreedit in i incoming income deposit haben h bij eingang einnahme abono',
  back: '退款 refund',
  neutral: '不计收支 不计 其他 中性 中性交易 转账 transfer neutral',
};
const BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([direction, words]) => words.split(' ').map((word) => [word, direction as Direction])),
);
const SAMPLE_ROWS = 200;

const opposite = (side: Side): Side => (side === 'out' ? 'in' : 'out');

/** Works out how this file shows which way money went. A layout's rule for the row comes before all else. */
export function directionsOf(evidence: Evidence, options: ReadOptions, warnings: Wording[]): Directions {
  const unruled = evidence.payments.filter(({ verdict }) => !verdict.flow);
  const { table } = evidence;
  // Where an app's row types are all that tell a direction, no answer could settle a type that is not known.
  const onlyRulesTell =
    table.layout?.family === 'book' && !table.layout.positiveIs && !table.isSplit && !table.has('direction');
  const isNeeded = unruled.length > 0 && !(onlyRulesTell && unruled.length < evidence.payments.length);
  const general = isNeeded ? inGeneral({ ...evidence, payments: unruled }, options, warnings) : undefined;
  const ignoresSigns = table.layout?.positiveIs === 'either';
  return {
    ...general,
    wereMisread: general?.wereMisread ?? table.layout?.wasMisread,
    of(payment) {
      const { flow } = payment.verdict;
      if (!flow) return general?.of(payment);
      return payment.figure.sign === '-' && !ignoresSigns ? opposite(flow) : flow;
    },
  };
}

/** Two columns, a word, CR and DR, the running balance, or a sign. */
function inGeneral(evidence: Evidence, options: ReadOptions, warnings: Wording[]): Directions {
  const { table, payments, hasSigns, steps, isCard } = evidence;
  if (payments.some(({ column }) => column)) return withReversals(payments, ({ column }) => column);
  const known = options.positiveIs ?? table.layout?.positiveIs;
  const isFlagged = payments.some(({ figure }) => figure.isFlagged);
  const at = isFlagged
    ? undefined
    : (table.columns.direction[0] ?? (table.layout?.positiveIs ? undefined : columnOfDirections(evidence)));
  const isOwed = isCard && isMostlyAboveZero(payments);
  const byBalance = (payment: Payment): Side | undefined => {
    const side = steps?.sides.get(payment);
    return side && (isOwed ? opposite(side) : side);
  };
  if (at !== undefined) {
    const isWallet = table.layout?.family === 'wallet';
    return withReversals(payments, (payment) => {
      const text = textOf(payment.line.cells[at]);
      return text === '/' || (isWallet && !text) ? 'neutral' : (directionIn(text) ?? byBalance(payment));
    });
  }
  const marks = new Set(payments.flatMap(({ figure }) => figure.side ?? []));
  if (marks.size > 0) {
    // Where only one side is marked, the bare amounts are the other.
    const bare = marks.size === 1 ? opposite([...marks][0]!) : undefined;
    return {
      of: (payment) => payment.figure.side ?? (payment.figure.sign === '-' ? 'out' : (bare ?? byBalance(payment))),
      spendingIsPositive: bare === 'out',
      wereMisread: isFlagged,
    };
  }
  const signs = new Set(payments.map(({ figure }) => figure.sign));
  // A plus beside bare amounts, with no minus anywhere, marks the money that came in.
  if (!table.layout?.positiveIs && signs.has('+') && signs.has('') && !signs.has('-')) {
    return { of: ({ figure }) => (figure.sign ? 'in' : 'out'), spendingIsPositive: true, wereMisread: true };
  }
  const isByBalance = steps && !hasSigns && !table.layout?.positiveIs;
  const meaning = isByBalance ? undefined : (known ?? signMeaningOf(evidence, warnings));
  if (!meaning) {
    const otherwise = (payment: Payment): Side => ((wordsSay(payment, isCard) ?? known) === 'income' ? 'in' : 'out');
    return { of: (payment) => byBalance(payment) ?? otherwise(payment), isGuess: (payment) => !byBalance(payment) };
  }
  const spendingIsPositive = meaning === 'spending';
  if (spendingIsPositive && !hasSigns) {
    return { of: ({ description }) => (LEADING_REFUND.test(description) ? 'back' : 'out') };
  }
  return { of: ({ figure }) => ((figure.sign === '-') === spendingIsPositive ? 'in' : 'out'), spendingIsPositive };
}

const directionIn = (text: string): Direction | undefined =>
  text === '+' ? 'in' : text === '-' ? 'out' : (BY_WORD.get(text) ?? BY_WORD.get(fold(text)));

/**
 * A "Type" column may hold directions, or kinds of payment such as "Debit", "Transfer" and "Fee" beside signed amounts.
 * Where amounts have no signs, any column will do whose cells are directions.
 */
function columnOfDirections({ table, payments }: Evidence): number | undefined {
  const isSigned = payments.some(({ figure }) => figure.sign === '-');
  const cellsIn = (at: number, rows: Payment[]): string[] => rows.map(({ line }) => textOf(line.cells[at]));
  const isSide = (direction?: Direction): boolean => direction === 'out' || direction === 'in';
  const ofKinds = table.columns.kind.find((at) => {
    const directions = cellsIn(at, payments).map((text) => BY_WORD.get(fold(text)));
    return isSigned ? directions.every(isSide) : directions.filter(Boolean).length > 0.7 * payments.length;
  });
  if (ofKinds !== undefined || isSigned) return ofKinds;
  const sample = payments.slice(0, SAMPLE_ROWS);
  const taken = [...table.columns.status, ...table.columns.party];
  return [...sample[0]!.line.cells.keys()].find((at) => {
    const cells = cellsIn(at, sample);
    if (taken.includes(at) || cells.includes('') || !cells.every(directionIn)) return false;
    // One letter all the way down may as well mean "cleared".
    const isTelling = /[/|]|^$/.test(table.names[at] ?? '') && cells[0] !== '-';
    return isTelling || new Set(cells.map(directionIn).filter(isSide)).size === 2;
  });
}

/** Some banks write debits as negative and some credits. An amount against its side's usual sign is a reversal. */
function withReversals(payments: Payment[], stated: Directions['of']): Directions {
  const negativeLead = { out: 0, in: 0, back: 0, neutral: 0 };
  for (const payment of payments) negativeLead[stated(payment) ?? 'neutral'] += payment.figure.sign === '-' ? 1 : -1;
  return {
    of(payment) {
      const direction = stated(payment);
      if (direction !== 'out' && direction !== 'in') return direction;
      const isUsual = (payment.figure.sign === '-') === negativeLead[direction] > 0;
      return isUsual ? direction : direction === 'out' ? 'back' : 'out';
    },
  };
}
