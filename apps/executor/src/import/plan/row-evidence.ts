import type { BillRow, NamedAccount } from '#ledger/bills';
import { Types } from '#toolkit';
import { MAX_TAGS } from '../../calls/content-arguments.js';
import type { Book } from '../../core/book/book.js';
import { fold, MAX_NAME_LENGTH, tidyName } from '../../core/book/names.js';
import type { EntryFacts } from '../../core/entry/entry.js';
import type { Evidence, Row } from '../../core/entry/evidence.js';
import { type Line, linesOf, mainCategory, type Side, type Sides } from '../../core/entry/lines.js';
import { groupBy } from '../../core/group-by.js';
import { brandIn, hidesFunding } from '../../matching/wallets.js';
import { originsOf } from './provenance.js';
import type { RowAccounts, Target } from './row-accounts.js';
import type { RowCategories } from './row-categories.js';

/** Turns a bill's rows into evidence. The accounts and categories that they need are added to the book in memory. */
export class RowEvidence {
  private readonly wallets = new Map<Target, NonNullable<Row['wallet']>>();

  constructor(
    private readonly book: Book,
    private readonly accounts: RowAccounts,
    private readonly categories: RowCategories,
    private readonly bill: { digest: string; periods: Row['period'][] },
  ) {}

  /** Ask for refunds last, as `RowCategories` needs. */
  of(row: BillRow): Evidence {
    const facts = this.factsOf(row);
    const { date, bookedOn, merchant, hasCoupon, isPurchase } = row;
    const kind = kindOf(row);
    const statedBy = [
      row.account?.isOwn && this.accounts.own(row),
      row.other?.isOwn && this.accounts.other(row),
    ].flatMap((target) => (target ? this.accounts.keyOf(target) : []));
    const said: Row = { kind, date, filedAs: mainCategory(facts.lines), bill: this.bill.digest };
    const [wallet, period, doubt] = [this.walletOf(row), this.bill.periods[row.part], doubtOf(row, facts)];
    if (bookedOn) said.bookedOn = bookedOn;
    if (row.isIncoming) said.isIncoming = true;
    if (statedBy.length > 0) said.statedBy = statedBy;
    if (wallet) said.wallet = wallet;
    if (merchant) said.merchant = merchant;
    if (period && kind === 'statement') said.period = period;
    if (doubt) said.doubt = doubt;
    if (isPurchase) said.isPurchase = true;
    if (hasCoupon) said.hasCoupon = true;
    const id = new Types.ObjectId().toHexString();
    const category = this.categories.clueOf(row);
    return { id, facts, text: facts.title, category, row: said, origins: originsOf(row), author: this.book.me };
  }

  /** After the last row. A wallet is added only if a row is on it, and any row may be the first. */
  noteWalletAccounts(): void {
    for (const [{ key }, wallet] of this.wallets) if (key) wallet.account = key;
  }

  /** `shares` say where the money went. A transfer has one, which only labels it. */
  linesOf(row: BillRow, shares: Side[]): Line[] {
    const side = (target?: Target, named?: NamedAccount, date?: string): Sides['own'] =>
      target ? { account: this.accounts.keyOf(target), charged: named!.charged, date } : {};
    const own = side(this.accounts.own(row), row.account, row.bookedOn);
    if (row.type !== 'transfer') return linesOf(row.type, { own, shares });
    const other = side(this.accounts.other(row), row.other, row.otherBookedOn);
    const [from, to] = row.isIncoming ? [other, own] : [own, other];
    return linesOf('transfer', { own: from, shares: [{ ...shares[0]!, ...to }] });
  }

  private factsOf(row: BillRow): EntryFacts {
    const { type, amountMinor, currency, date, remark } = row;
    const category = this.categories.of(row);
    const title = row.title || this.book.categories.nameOf(category);
    const tags = row.tags && tagsOf(row.tags);
    const lines = this.linesOf(row, this.sharesOf(row, category));
    return { type, amountMinor, currency, title, date, remark, lines, ...(tags?.length && { tags }) };
  }

  private sharesOf(row: BillRow, category: string): Side[] {
    if (!row.splits || row.type === 'transfer') return [{ category, amountMinor: row.amountMinor }];
    return row.splits.map(({ amountMinor, account, category: name = '' }) => {
      const target = this.accounts.of(account, row.currency);
      return target
        ? { amountMinor, account: this.accounts.keyOf(target), charged: account!.charged }
        : { amountMinor, category: this.categories.of({ ...row, category: name }) };
    });
  }

  private walletOf({ wallet, currency }: BillRow): Row['wallet'] {
    const target = this.accounts.of(wallet, currency);
    if (!target) return wallet && { name: wallet.name };
    return this.wallets.get(target) ?? this.wallets.set(target, { name: wallet!.name }).get(target);
  }
}

export const kindOf = ({ source, wallet, account, other }: BillRow): Row['kind'] =>
  source === 'tallyline' || account?.isExact || other?.isExact ? 'app' : wallet ? 'wallet' : 'statement';

/** In another app, a transfer with one side is an opening balance or an adjustment, and its user meant it. */
function doubtOf(row: BillRow, { type, lines }: EntryFacts): Row['doubt'] {
  if (row.doubt) return row.doubt;
  const hasOneSide = type === 'transfer' && lines.filter(({ account }) => account).length === 1;
  return hasOneSide && kindOf(row) !== 'app'
    ? { choices: ['transfer', row.isIncoming ? 'income' : 'expense'] }
    : undefined;
}

function tagsOf(written: string[]): string[] {
  const tags = written.map((tag) => [...tidyName(tag).replace(/^[#＃\s]+/, '')].slice(0, MAX_NAME_LENGTH).join(''));
  return [...new Map(tags.filter(Boolean).map((tag) => [fold(tag), tag])).values()].slice(0, MAX_TAGS);
}

/**
 * PayPal lists what a card paid as a purchase and a deposit, which leave its balance as it was. They are one payment,
 * from an account that only the card's bill names. Takes the deposits out of `rows`.
 */
export function passThrough(rows: Map<BillRow, Evidence>): void {
  const hiding = [...rows.keys()].filter(
    ({ wallet, account, other }) => wallet && account?.isOwn && !other && hidesFunding(brandIn(wallet.name)),
  );
  const keyOf = ({ date, amountMinor, currency, isIncoming, type }: BillRow): string =>
    `${date} ${amountMinor} ${currency} ${isIncoming === (type === 'transfer')}`;
  const deposits = groupBy(
    hiding.filter(({ type }) => type === 'transfer'),
    keyOf,
  );
  for (const row of hiding.filter(({ type }) => type === 'expense' || type === 'refund')) {
    const deposit = deposits.get(keyOf(row))?.pop();
    if (!deposit) continue;
    const purchase = rows.get(row)!;
    const [{ amountMinor }, ...shares] = purchase.facts.lines as [Line, ...Line[]];
    purchase.facts = { ...purchase.facts, lines: [{ amountMinor }, ...shares] };
    purchase.origins!.push(...rows.get(deposit)!.origins!);
    rows.delete(deposit);
  }
}
