import { unguard } from '../../export/formula-guard.js';
import type { BillRow } from '../bill.js';
import type { Role } from '../file/column-names.js';
import type { Table } from '../file/table.js';
import { comparable, intactId } from '../identity.js';
import type { Classified } from './classify.js';
import type { ImpliedRefund } from './settle-refunds.js';

export function toRow(table: Table, payment: Classified): BillRow {
  const { row, line, date, time, type, amountMinor, currency, party, description } = payment;
  const note = table.texts(line, 'note').join(' ');
  const id = intactId(table.text(line, 'id'));
  const title = description.includes(party)
    ? description
    : party.includes(description)
      ? party
      : `${party} · ${description}`;
  return {
    row,
    date,
    type,
    amountMinor,
    currency,
    title: title || note || table.text(line, 'kind'),
    remark: title ? note : '',
    merchant: party || description,
    category: table.text(line, 'category'),
    identity: {
      key: keyOf(payment),
      id,
      account: intactId(table.text(line, 'account')),
      time,
      party: comparable(party),
      // People edit notes, so a note identifies a row only where nothing else does.
      text: comparable(title ? description : note),
    },
  };
}

/** The ledger's own export is read back to the letter, and a row is the entry whose id it bears. */
export function toOwnRow(table: Table, payment: Classified, isCsv: boolean): BillRow {
  const exact = (role: Role): string => {
    const text = String(table.cell(payment.line, role));
    return isCsv ? unguard(text) : text;
  };
  const row = toRow(table, payment);
  const { id } = row.identity;
  return {
    ...row,
    title: exact('description'),
    remark: exact('note'),
    category: exact('category').trim(),
    identity: id ? { key: id, party: '', text: '' } : row.identity,
  };
}

/** Shaped like the row that Alipay gives a refund, so that such a row in another export is known as the same. */
export function toImpliedRow(table: Table, { purchase, amountMinor, date }: ImpliedRefund): BillRow {
  const description = `退款-${purchase.description}`;
  const row = toRow(table, {
    ...purchase,
    amountMinor,
    date,
    description,
    time: undefined,
    type: 'refund',
    isIncoming: true,
  });
  return {
    ...row,
    identity: {
      ...row.identity,
      id: undefined,
      refundOf: `${keyOf(purchase)} ${purchase.time?.slice(0, 5)} ${row.identity.party}`,
    },
  };
}

const keyOf = ({ date, isIncoming, amountMinor, currency }: Classified): string =>
  `${date}${isIncoming ? '+' : '-'}${amountMinor}${currency}`;
