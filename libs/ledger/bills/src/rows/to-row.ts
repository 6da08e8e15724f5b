import type { BillRow, DecimalMark, FormerIdentity, Identity, NamedAccount } from '../bill.js';
import { currencyNamed } from '../cells/currency.js';
import { minorIn } from '../cells/number.js';
import { comparable, intactId, keyOf } from '../identity.js';
import { MAX_REMARK_LENGTH, MAX_TITLE_LENGTH } from '../limits.js';
import { COUNTERPARTY_NUMBER } from '../table/column-names.js';
import { SpareColumns } from '../table/spare-columns.js';
import type { Table } from '../table/table.js';
import type { Classified } from './classify.js';
import { holderIn, wholeNumber } from './named-accounts.js';
import { BETWEEN_PEOPLE, PURCHASE_KIND } from './phrases.js';
import { descriptionOf, partyOf } from './read-payments.js';
import type { ImpliedRefund } from './settle-refunds.js';

const DAY_MS = 86_400_000;
/** Where a bill has a column for each party, the payee of money that came in is the holder. */
const PAYER =
  'Payer|Payer Name|Sender|Sender Name|Zahlungspflichtige*r|Zahlungspflichtiger|Auftraggeber|Debtor Name|付款人|付款方';
const FEWEST_ROWS_OF_HOLDER = 3;

export const cut = (text: string, longest: number): string =>
  text.length <= longest ? text : [...text.slice(0, 2 * longest)].slice(0, longest).join('');

const holds = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());

/** Turns a table's payments into rows. */
export class RowWriter {
  private readonly holder?: string;
  private readonly spare: SpareColumns;
  private readonly wallet?: NamedAccount;
  private readonly wereMisread?: boolean;

  constructor(
    private readonly table: Table,
    payments: Classified[],
    private readonly mark: DecimalMark,
    { own, wereMisread }: { own: NamedAccount; wereMisread?: boolean },
  ) {
    this.wallet = table.layout?.family === 'wallet' ? own : undefined;
    this.wereMisread = wereMisread;
    this.holder = holderIn(table.notes) ?? partyToAll(payments);
    this.spare = new SpareColumns(table);
  }

  row(payment: Classified): BillRow {
    const { table } = this;
    const { row, line, date, type, isIncoming, amountMinor, currency, description, kind, verdict } = payment;
    const named = (isIncoming && table.under(line, PAYER)) || payment.party;
    const party = named === this.holder && description ? '' : named;
    const note = table.texts(line, 'note').join(' ');
    const category = verdict.category ?? table.text(line, 'category');
    const title = holds(party, description)
      ? party
      : holds(description, party)
        ? description
        : `${party} · ${description}`;
    const tags = table.texts(line, 'tags').flatMap((text) => text.split(/[,;，；、]/));
    const identity = this.identityOf(payment);
    return {
      row,
      source: table.source,
      part: table.part,
      date,
      bookedOn: payment.bookedOn,
      type,
      isIncoming,
      amountMinor,
      currency,
      title: cut(title || note || category || kind || this.anyWords(payment), MAX_TITLE_LENGTH),
      remark: cut(title ? note : '', MAX_REMARK_LENGTH),
      merchant: cut(party || description, MAX_TITLE_LENGTH),
      kind: cut(kind, MAX_TITLE_LENGTH),
      category,
      identity,
      formerly: this.formerIdentities(payment, identity),
      account: payment.account && payment.charged ? { ...payment.account, charged: payment.charged } : payment.account,
      wallet: this.wallet,
      hasCoupon: verdict.hasCoupon,
      isPurchase: (type === 'expense' && this.isPurchase(payment)) || undefined,
      other: this.otherSide(payment),
      otherNumber: wholeNumber(table.under(line, COUNTERPARTY_NUMBER).split(/\/(?!\d)/)[0]!),
      tags: tags.length > 0 ? tags : undefined,
      doubt: payment.doubt,
      purchase: payment.purchase,
    };
  }

  /** Shaped like the row that Alipay gives a refund, so that such a row in another export is known as the same. */
  impliedRefund({ purchase, amountMinor, date }: ImpliedRefund): BillRow {
    const refund = { ...purchase, amountMinor, date, type: 'refund' as const, isIncoming: true };
    const undated = { time: undefined, written: undefined, bookedOn: undefined };
    const row = this.row({ ...refund, ...undated, description: `退款-${purchase.description}` });
    // 京东 notes a refund in the amount, with no day, and gives the refund's own row the purchase's id.
    const id = purchase.figure.refunded ? row.identity.id : undefined;
    const text = comparable(`退款-${descriptionOf(this.table.general, purchase.line)}`);
    const refundOf = `${keyOf(purchase)} ${purchase.time?.slice(0, 5)} ${row.identity.party}`;
    return {
      ...row,
      purchase: id ? { id, isInBill: true } : undefined,
      identity: { ...row.identity, id, text, refundOf },
      formerly: undefined,
    };
  }

  /** A fee that was charged on top of a payment. One below zero was given back. */
  fee(payment: Classified, feeMinor: number): BillRow {
    const isIncoming = feeMinor < 0;
    const type = isIncoming ? 'refund' : 'expense';
    const row = this.row({ ...payment, amountMinor: Math.abs(feeMinor), type, isIncoming, other: undefined });
    const word = this.table.nameOf('fee');
    return {
      ...row,
      title: cut(`${word} · ${row.title}`, MAX_TITLE_LENGTH),
      merchant: '',
      kind: word,
      category: '',
      doubt: undefined,
      hasCoupon: undefined,
      identity: ofFee(row.identity),
      formerly: row.formerly?.map(ofFee),
    };
  }

  private identityOf(payment: Classified): Identity {
    const { general, kind } = this.table;
    const { line } = payment;
    const [party, description] = [partyOf(general, line, kind === 'bank'), descriptionOf(general, line)];
    return {
      key: keyOf(payment.written ? { ...payment, date: payment.written.date } : payment),
      id: intactId(general.text(line, 'id')),
      account: intactId(general.text(line, 'account') || (general.has('account') ? '' : this.ownAccountOf(payment))),
      time: payment.written?.time ?? payment.time,
      party: comparable(party),
      // People edit notes, so a note identifies a row only where nothing else does.
      text: comparable(party || description ? description : general.texts(line, 'note').join(' ')),
    };
  }

  /** Its last digits, or its name where a format has a field for that, as QIF does. */
  private ownAccountOf({ account }: Classified): string {
    if (!account?.isOwn) return '';
    return /^\d{4}$/.test(account.name) ? account.name : this.table.sheet.layout ? comparable(account.name) : '';
  }

  private formerIdentities(payment: Classified, identity: Identity): BillRow['formerly'] {
    const formerly: FormerIdentity[] = [];
    // Up to version 0.2, a time in UTC was stored in the importer's zone.
    if (payment.written && payment.time !== identity.time) {
      formerly.push({ ...identity, key: keyOf(payment), time: payment.time });
    }
    const early = this.table.sheet.formerlyEarlyDays;
    if (early) {
      const date = new Date(Date.parse(payment.date) - early * DAY_MS).toJSON().slice(0, 10);
      formerly.push({ ...identity, key: keyOf({ ...payment, date }) });
    }
    if (this.wereMisread) {
      formerly.push({ ...identity, key: keyOf({ ...payment, isIncoming: !payment.isIncoming }) });
    }
    const fromCells = this.identityInFormerCells(payment);
    if (fromCells && JSON.stringify(fromCells) !== JSON.stringify(identity)) formerly.push(fromCells);
    return formerly.length > 0 ? formerly : undefined;
  }

  private identityInFormerCells(payment: Classified): FormerIdentity | undefined {
    const { table } = this;
    const former = table.sheet.extras?.get(payment.line.cells)?.former;
    if (!former) return undefined;
    const line = { row: payment.row, cells: former.cells };
    const date = table.dateText(line) === table.dateText(payment.line) ? payment.date : table.dateText(line);
    const minor = minorIn(table.cell(line, 'amount'), this.mark, payment.currency) ?? 0;
    const identity = this.identityOf({ ...payment, line, date, amountMinor: Math.abs(minor), isIncoming: minor > 0 });
    return { ...identity, isShared: former.isShared };
  }

  private isPurchase({ line, kind }: Classified): boolean {
    return PURCHASE_KIND.test(kind) || (this.table.text(line, 'order') !== '' && !BETWEEN_PEOPLE.test(kind));
  }

  private otherSide({ other, line, currency }: Classified): NamedAccount | undefined {
    const its = other && currencyNamed(this.table.text(line, 'otherCurrency'));
    if (!its || its === currency) return other;
    const amountMinor = Math.abs(minorIn(this.table.cell(line, 'otherAmount'), this.mark, its) ?? 0);
    return amountMinor ? { ...other, charged: { currency: its, amountMinor } } : undefined;
  }

  /** Empty where the row has none. The ledger then titles it by its category. */
  private anyWords({ line }: Classified): string {
    return this.spare.all(line)[0] ?? '';
  }
}

const ofFee = (identity: Identity): Identity => ({ ...identity, text: `fee${identity.text}` });

/** A "Name" that is the same on rows that go both ways, whatever they are for, is the holder's. */
function partyToAll(payments: Classified[]): string | undefined {
  const party = payments[0]?.party;
  if (payments.length < FEWEST_ROWS_OF_HOLDER || payments.some((payment) => payment.party !== party)) return undefined;
  const goesBothWays = ['income', 'expense'].every((type) => payments.some((payment) => payment.type === type));
  return goesBothWays ? party : undefined;
}
