import type { BillRow, NamedAccount } from '#ledger/bills';
import type { AccountKind } from '#ledger/api';
import { inLanguage } from '#toolkit';
import { type AccountRecord, plainNumber } from '../../core/book/accounts.js';
import type { Book } from '../../core/book/book.js';
import { fold, MAX_NAME_LENGTH, tidyName } from '../../core/book/names.js';
import { limitReached } from '../../wording/refusals.js';

/** The account that a bill's name stands for. */
export interface Target {
  named: string;
  name: string;
  kind: AccountKind;
  currency: string;
  last4?: string;
  /** As the bill gives them. */
  number?: string;
  holder?: string;
  /** Absent until the account is in the book. */
  key?: string;
  isNew: boolean;
}

export interface AccountChoices {
  /** What the bill is of. */
  own?: AccountRecord;
  /** By the bill's name for each. */
  chosen: Map<string, AccountRecord>;
  /** By `memoName`. */
  remembered: Map<string, AccountRecord>;
}

const MAX_NAMED = 500;

const tooManyNamed = (locale: string): Error =>
  limitReached(locale, `账单里的账户超过 ${MAX_NAMED} 个。`, `The bill names more than ${MAX_NAMED} accounts.`);

const KIND_NAMES: Partial<Record<AccountKind, [string, string]>> = { card: ['信用卡', 'Card'] };

const lastFourIn = (name: string): string | undefined => /(?:^|[(（*•\s号]|\p{sc=Han})(\d{4})[)）]?$/u.exec(name)?.[1];

/** Two members' wallets have one name, so a choice for one is remembered with its holder. */
export const memoName = ({ name, holder }: NamedAccount): string => (name && holder ? `${name}\t${holder}` : name);

type Marks = Pick<Target, 'number' | 'holder'>;

/** Readers drop a number's leading zeros, as spreadsheets do. */
export const bare = (number: string): string => plainNumber(number).replace(/^0+/, '');

const hasOtherNumber = (a: Marks, b: Marks): boolean =>
  Boolean(a.number && b.number) && bare(a.number!) !== bare(b.number!);

const areOthers = (a: Marks, b: Marks): boolean =>
  hasOtherNumber(a, b) || Boolean(a.holder && b.holder && a.holder !== b.holder);

const shortened = (name: string, suffix: string): string =>
  [...name]
    .slice(0, MAX_NAME_LENGTH - suffix.length)
    .join('')
    .trim() + suffix;

/** Finds the book's account for each that a bill names. One that is missing is added only when a row needs it. */
export class RowAccounts {
  private readonly byName = new Map<string, Target | undefined>();
  private readonly planned: Target[] = [];
  private readonly used = new Set<Target>();

  constructor(
    private readonly book: Book,
    private readonly choices: AccountChoices,
  ) {}

  /** Whether the user said where the bill goes. */
  get areChosen(): boolean {
    return Boolean(this.choices.own) || this.choices.chosen.size > 0;
  }

  own({ account, currency }: Pick<BillRow, 'account' | 'currency'>): Target | undefined {
    return this.of(account, currency);
  }

  /** Nothing where both sides come to the same account. */
  other(row: BillRow): Target | undefined {
    const [own, other] = [this.own(row), this.of(row.other, row.currency)];
    return own?.name === other?.name ? undefined : other;
  }

  of(named: NamedAccount | undefined, rowCurrency: string): Target | undefined {
    if (!named) return undefined;
    const currency = named.charged?.currency ?? rowCurrency;
    const label = `${named.isOwn} ${currency} ${named.name} ${named.number} ${named.holder}`;
    if (this.byName.has(label)) return this.byName.get(label);
    if (this.byName.size === MAX_NAMED) throw tooManyNamed(this.book.locale);
    this.byName.set(label, this.find(named, currency));
    return this.byName.get(label);
  }

  /** Whether a stored account is the target. One that is not in the book yet may be there under another name. */
  mayBe(target: Target, key: string): boolean {
    return target.key ? target.key === key : !hasOtherNumber(target, this.book.accounts.of(key));
  }

  /** Adds the account to the book, if it is not there yet, and notes the number and holder by which its next bill finds it. */
  keyOf(target: Target): string {
    if (this.used.has(target)) return target.key!;
    this.used.add(target);
    const { accounts, me } = this.book;
    const { name, kind, currency, last4, number, holder } = target;
    const there = target.key ? accounts.of(target.key) : accounts.namesake(name, me);
    const account = there ?? accounts.add({ name, kind, currency, last4, number, holder }, { incidental: true });
    const marks = { number: account.number ?? number, holder: account.holder ?? holder };
    if (marks.number !== account.number || marks.holder !== account.holder)
      accounts.update(account.key, marks, { incidental: true });
    return (target.key = account.key);
  }

  private find(named: NamedAccount, currency: string): Target | undefined {
    const { own, chosen, remembered } = this.choices;
    const last4 = named.isExact ? undefined : lastFourIn(named.name);
    // A joint account's statement may name either holder, so a holder tells only accounts that have no digits.
    const marks = {
      number: named.number && plainNumber(named.number),
      holder: last4 || named.number ? undefined : named.holder,
    };
    const fits = (account: AccountRecord): boolean =>
      !areOthers(account, marks) &&
      (!this.book.accounts.isAnothers(account) ||
        Boolean(last4 ?? named.isExact) ||
        (Boolean(marks.holder) && account.holder === marks.holder));
    const earlier = [remembered.get(memoName(named)), remembered.get(named.name)].find((one) => one && fits(one));
    const said = chosen.get(named.name) ?? (named.isOwn ? own : undefined) ?? earlier;
    if (!said && !named.name) return undefined;
    const marked = said ? [said] : this.withMarks(named, marks);
    const found = marked.length > 0 ? marked : this.inBook(named, last4).filter(fits);
    const [only, ...others] = found.filter((account) => account.currency === currency);
    if (only && others.length === 0) return { ...only, ...marks, named: named.name, isNew: false };
    const base = said?.name ?? (found.length === 1 ? found[0]!.name : this.nameFor(named));
    const twin = this.planned.find(
      (one) => last4 && one.last4 === last4 && one.currency === currency && !areOthers(one, marks),
    );
    return (
      twin ??
      this.plan({ named: named.name, kind: said?.kind ?? named.kind, currency, last4, ...marks, isNew: true }, base)
    );
  }

  /** An account has one currency and one holder, so a bill's others go to "Name USD" and "Name (Holder)". */
  private plan(target: Omit<Target, 'name'>, base: string): Target {
    const { currency, holder } = target;
    const { accounts, me } = this.book;
    const taken = (name: string): AccountRecord | Target | undefined =>
      accounts.namesake(name, me) ?? this.planned.find((one) => fold(one.name) === fold(name));
    const first = taken(base);
    const apart =
      first?.currency !== currency ? currency : holder && `(${[...holder].slice(0, MAX_NAME_LENGTH / 2).join('')})`;
    const suffix = (nth: number): string =>
      nth === 0 ? '' : !apart ? ` ${nth + 1}` : nth === 1 ? ` ${apart}` : ` ${apart} ${nth}`;
    for (let nth = 0; ; nth++) {
      const name = shortened(base, suffix(nth));
      const there = taken(name);
      if (there?.currency === currency && !areOthers(there, target))
        return 'isNew' in there ? there : { ...there, named: target.named, isNew: false };
      if (there) continue;
      // Four digits and a number must lead to one account.
      const isFirst = nth === 0 || first?.currency === currency;
      this.planned.push({
        ...target,
        name,
        last4: nth === 0 ? target.last4 : undefined,
        number: isFirst ? target.number : undefined,
      });
      return this.planned.at(-1)!;
    }
  }

  /** The accounts with the bill's whole number, or with its holder and its name. */
  private withMarks({ name }: NamedAccount, { number, holder }: Marks): AccountRecord[] {
    return this.book.accounts.all.filter((account) =>
      number
        ? account.number && bare(account.number) === bare(number)
        : holder && account.holder === holder && fold(account.name).startsWith(fold(name)),
    );
  }

  private inBook({ name, aliases = [], kind, isExact }: NamedAccount, last4?: string): AccountRecord[] {
    const { accounts } = this.book;
    const isCalled = (account: AccountRecord): boolean =>
      [account.name, ...account.aliases].map(fold).includes(fold(name));
    const exact = accounts.all.filter(isCalled);
    if (exact.length > 0 || isExact) return exact;
    if (last4) return accounts.all.filter((account) => (account.last4 ?? lastFourIn(account.name)) === last4);
    const keys = [name, ...aliases].flatMap((word) => accounts.matching(word)).map(({ key }) => key);
    return accounts.all.filter((account) => keys.includes(account.key) && account.kind === kind);
  }

  private nameFor({ name, kind }: NamedAccount): string {
    if (!/^\d{4}$/.test(name)) return tidyName(name);
    const [chinese, english] = KIND_NAMES[kind] ?? ['银行卡', 'Account'];
    return inLanguage(this.book.locale, `${chinese}(${name})`, `${english} (${name})`);
  }
}
