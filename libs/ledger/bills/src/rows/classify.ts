import type { ItemType } from '#ledger/api';
import type { BillRow, Doubt, NamedAccount, Skip } from '../bill.js';
import { shown, skip } from '../refusal.js';
import { textOf } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { BankTypes, type Typed } from './bank-types.js';
import type { Direction, Directions } from './directions.js';
import type { Evidence } from './evidence.js';
import type { NamedAccounts } from './named-accounts.js';
import { BETWEEN_PEOPLE, CARD_REPAYMENT, NOT_PAID } from './phrases.js';
import type { Payment } from './read-payments.js';

export interface Classified extends Payment, Typed {
  isIncoming: boolean;
  status: string;
  account?: NamedAccount;
  other?: NamedAccount;
  purchase?: BillRow['purchase'];
}

const TYPES: Record<Direction, ItemType> = { out: 'expense', in: 'income', back: 'refund', neutral: 'transfer' };

const NO_DIRECTION: Doubt = {
  reason: { zh: '账单没有写明这笔是收入还是支出', en: 'The bill does not say whether this money came or went' },
  choices: ['expense', 'income', 'refund', 'transfer'],
};

export const notPaid = (row: number, status: string): Skip =>
  status
    ? skip(
        row,
        'not_paid',
        `状态是 ${shown(status)}，没有实际收付`,
        `Its status is ${shown(status)}, so no money moved`,
      )
    : skip(
        row,
        'not_paid',
        '这是待入账或预授权，没有实际收付',
        'It is pending or only an authorisation, so no money moved',
      );

/** Leaves out the rows that moved no money, before they can count as evidence. */
export function onlyPaid(table: Table, payments: Payment[], skipped: Skip[]): Payment[] {
  return payments.filter(({ row, line, verdict }) => {
    const status = table.text(line, 'status');
    // A purchase whose refund is pending or has failed was paid all the same.
    const isPaid = verdict.isPaid || (status.includes('退款') && table.text(line, 'direction') === '支出');
    if (!verdict.skip && (isPaid || !NOT_PAID.test(status))) return true;
    skipped.push(notPaid(row, verdict.skip ? '' : status));
    return false;
  });
}

/** Gives each payment its type in the ledger, and its accounts. */
export function classify(
  evidence: Evidence,
  directions: Directions,
  accounts: NamedAccounts,
  skipped: Skip[],
): Classified[] {
  const { table, payments } = evidence;
  const looksLikeWallet = table.isChinese && table.has('direction') && table.has('order');
  const family = table.layout?.family ?? (looksLikeWallet ? 'wallet' : undefined);
  const bank = new BankTypes(evidence, (payment) => directions.of(payment) === 'out');
  const spentFrom = spendingCategories(evidence, directions);
  const typed = (payment: Payment, direction: Direction, status: string): Typed => {
    const { type } = payment.verdict;
    if (type) return { type: type === 'transfer' ? type : inDirection(type, direction) };
    if (family === 'wallet') return { type: walletType(table, payment, direction, status) };
    if (direction === 'in' && spentFrom.has(table.text(payment.line, 'category'))) return { type: 'refund' };
    if (family || direction === 'back' || direction === 'neutral') return { type: TYPES[direction] };
    const found = bank.of(payment, direction);
    return directions.isGuess?.(payment) ? { type: found.type, doubt: NO_DIRECTION } : found;
  };
  return payments.flatMap((payment) => {
    const direction = directions.of(payment);
    if (!direction) {
      skipped.push(noDirection(table, payment));
      return [];
    }
    const status = table.text(payment.line, 'status');
    const { type, doubt } = typed(payment, direction, status);
    const isIncoming = direction === 'in' || direction === 'back' || type === 'refund';
    const other = type === 'transfer' ? accounts.named(payment.verdict.other ?? '') : undefined;
    return Object.assign(payment, {
      type,
      doubt,
      status,
      isIncoming,
      account: accounts.of(payment),
      other,
    });
  });
}

function spendingCategories({ table, payments }: Evidence, directions: Directions): Set<string> {
  const spent = new Map<string, number>();
  for (const payment of table.layout?.hasSignedCategories ? payments : []) {
    const category = table.text(payment.line, 'category');
    spent.set(category, (spent.get(category) ?? 0) + (directions.of(payment) === 'out' ? 1 : -1) * payment.amountMinor);
  }
  return new Set([...spent].flatMap(([category, minor]) => (category && minor >= 0 ? category : [])));
}

/** Spending with a minus came back, and income with a minus went out. */
function inDirection(type: ItemType, direction: Direction): ItemType {
  if (direction === 'neutral') return type;
  if (direction === 'out') return 'expense';
  return type === 'expense' ? 'refund' : type;
}

function noDirection(table: Table, { row, line }: Payment): Skip {
  const word = shown(textOf(table.cell(line, table.has('direction') ? 'direction' : 'kind')));
  return skip(
    row,
    'unreadable',
    `无法从 ${word} 判断是收入还是支出`,
    `${word} does not say whether money came or went`,
  );
}

/** A wallet states each row's direction, so only its own fields can overrule that, never the name of the goods. */
function walletType(
  table: Table,
  { line, description, kind }: Payment,
  direction: Direction,
  status: string,
): ItemType {
  const saysRefund =
    /退款$/.test(kind) ||
    /^退款/.test(description) ||
    table.text(line, 'category') === '退款' ||
    status === '退款成功' ||
    // A transfer that one received and sent back has this status too.
    (direction === 'in' && status.includes('退款') && !BETWEEN_PEOPLE.test(kind));
  if (direction !== 'out' && saysRefund) return 'refund';
  const isRepayment =
    status === '还款成功' || CARD_REPAYMENT.test(kind) || /^(?:信用卡|花呗|白条).{0,4}还款/.test(description);
  return isRepayment ? 'transfer' : TYPES[direction];
}
