import type { AccountKind } from '#ledger/api';
import type { NamedAccount } from '../bill.js';
import type { Line } from '../table/columns.js';
import type { Table } from '../table/table.js';
import type { Payment } from './read-payments.js';

const KINDS: [AccountKind, RegExp][] = [
  ['card', /信用|贷记|花呗|白条|月付|分付|credit|visa|master ?card|amex|kreditkarte/i],
  ['loan', /贷款|[房车]贷|借呗|\bloan|mortgage/i],
  ['investment', /余额宝|零钱通|小金库|理财|基金|股票|证券|invest|broker|401k|\bira\b/i],
  ['cash', /现金|\bcash\b|bargeld/i],
  ['wallet', /微信|支付宝|余额|钱包|零钱|wallet|paypal|venmo/i],
];

const STATED_NUMBER =
  /(?:[卡账帐]\s*号|(?<!宝)账户(?=[:：])|account (?:number|no\.?)|kontonummer|\biban)\s*[:：]?[\s[]*([A-Z]{0,2}[\d*x][\dA-Z* -]{2,38}\d{2})/i;
const HOLDER = /(?:户\s*名称?|姓\s*名|account holder|kontoinhaber)\s*[:：][\s[]*([^\s\],，]+(?: \p{Lu}\p{L}+)*)/iu;
/** WeChat and Venmo give a nickname in place of the holder's name. */
const NICKNAME = /昵称\s*[:：]\s*\[(.+)\]|\((@[\w-]+)\)/u;
/** Columns that name a row's account. Unlike those of the role `account`, they are no part of its identity. */
const NAME_COLUMN = 'Account Name|账户';
/** What banks and spreadsheets put between a number's digits. */
const SEPARATORS = /[\s',./~-]/g;
const MAX_NAME_LENGTH = 80;
/** More than anyone has. A column with more different values holds something else. */
const MAX_NAMED = 50;

export const kindByName = (name: string, otherwise: AccountKind = 'bank'): AccountKind =>
  KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? otherwise;

export const holderIn = (notes: string): string | undefined => HOLDER.exec(notes)?.[1];

/** An account number as it compares between files. Nothing for a name, or a number that is masked, short or rounded. */
export function wholeNumber(written: string): string | undefined {
  const compact = written
    .replace(/^(\d+)[.,]0{1,2}$/, '$1')
    .replace(SEPARATORS, '')
    .toUpperCase()
    // MT940 may put the currency after the number.
    .replace(/(?<=\d{4})[A-Z]{3}$/, '');
  const isWhole = /^(?:\d{5,34}|[A-Z]{2}\d\d[\dA-Z]{8,30})$/.test(compact) && !/^\d{15}0+$|XXX/.test(compact);
  return (isWhole && compact.replace(/^0+/, '')) || undefined;
}

/** An account with a number is named by its last four digits. */
function withoutNumber(written: string): string {
  // A spreadsheet drops a number's leading zeros, and may give it decimals.
  const name = written.replace(/^(\d+)[.,]0{1,2}$/, '$1');
  if (/^\d{1,3}$/.test(name)) return name.padStart(4, '0');
  const compact = name.replace(SEPARATORS, '');
  if (!/^[A-Z]{0,2}[\d*x•][\dA-Z*x•]*\d{2}(?:[A-Z]{3})?$/i.test(compact)) return name;
  // A spreadsheet rounds a long number, and its last digits are then lost.
  return /^\d{15}0+$/.test(compact) ? '' : compact.replace(/\D/g, '').slice(-4);
}

/** Finds the account that each row is on. The same name gives the same object. */
export class NamedAccounts {
  readonly own: NamedAccount;
  private readonly byName = new Map<string, NamedAccount>();
  private readonly hasSeveral: boolean;

  constructor(
    private readonly table: Table,
    payments: Payment[],
    isCard: boolean,
  ) {
    const { account } = table.layout ?? {};
    const named = account?.name || table.layout?.family ? [] : this.namesInColumn(payments);
    const written = account?.name || named[0] || (STATED_NUMBER.exec(table.notes)?.[1] ?? '');
    const name = withoutNumber(written);
    const holder = holderIn(table.notes) ?? NICKNAME.exec(table.notes)?.slice(1).find(Boolean);
    const kind = isCard ? 'card' : (account?.kind ?? kindByName(name));
    // A wallet's notes may give its holder's phone number, which is no account's.
    const number = table.layout?.family ? undefined : wholeNumber(written);
    this.own = { name, number, holder, kind, isOwn: true, aliases: account?.aliases };
    // One running balance is one account's, however many cards draw on it.
    const isOfCards = /card|卡/i.test(table.nameOf('account'));
    this.hasSeveral = named.length > 1 && !(isOfCards && table.has('balance'));
  }

  of({ line, verdict }: Payment): NamedAccount | undefined {
    if (verdict.account !== undefined) return this.named(verdict.account);
    const written = this.hasSeveral ? this.nameIn(line) : '';
    const [name, number] = [withoutNumber(written), wholeNumber(written)];
    const { own } = this;
    if (!name || (number && own.number ? number === own.number : name === own.name)) return own;
    return this.remember(number ?? name, () => ({ name, number, kind: kindByName(name, own.kind), isOwn: true }));
  }

  /** An account that a layout's rule names. */
  named(written: string): NamedAccount | undefined {
    const name = written.slice(0, MAX_NAME_LENGTH);
    if (!name) return undefined;
    if (name === this.own.name || this.own.aliases?.includes(name)) return this.own;
    const isExact = this.table.layout?.family === 'book';
    // A card is told by its digits. A wallet's pocket, such as 余额宝, has the same name in everyone's bill.
    const holder = /\d{4}/.test(name) ? undefined : this.own.holder;
    return this.remember(name, () => ({ name, holder, kind: kindByName(name), ...(isExact && { isExact }) }));
  }

  private nameIn(line: Line): string {
    return (this.table.text(line, 'account') || this.table.under(line, NAME_COLUMN)).slice(0, MAX_NAME_LENGTH);
  }

  private remember(name: string, make: () => NamedAccount): NamedAccount {
    if (!this.byName.has(name)) this.byName.set(name, make());
    return this.byName.get(name)!;
  }

  /** The most frequent first. */
  private namesInColumn(payments: Payment[]): string[] {
    // A cardholder is no account.
    if (/member/i.test(this.table.nameOf('account'))) return [];
    const counts = new Map<string, number>();
    for (const { line } of payments) {
      const name = this.nameIn(line);
      if (name && !/^[\d.,]+e\+?\d+$/i.test(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return counts.size > MAX_NAMED ? [] : [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  }
}
