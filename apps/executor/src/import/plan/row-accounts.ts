import type { BillRow, NamedAccount } from '#ledger/bills';
import type { AccountKind } from '#ledger/api';
import { inLanguage } from '#toolkit';
import type { AccountRecord } from '../../core/book/accounts.js';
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
  /** Absent until the account is in the book. */
  key?: string;
  isNew: boolean;
}

export interface AccountChoices {
  /** What the bill is of. */
  own?: AccountRecord;
  /** By the bill's name for each. */
  chosen: Map<string, AccountRecord>;
  remembered: Map<string, AccountRecord>;
}

const MAX_NAMED = 500;

const tooManyNamed = (locale: string): Error =>
  limitReached(locale, `账单里的账户超过 ${MAX_NAMED} 个。`, `The bill names more than ${MAX_NAMED} accounts.`);

const KIND_NAMES: Partial<Record<AccountKind, [string, string]>> = { card: ['信用卡', 'Card'] };

const lastFourIn = (name: string): string | undefined => /(?:^|[(（*•\s号]|\p{sc=Han})(\d{4})[)）]?$/u.exec(name)?.[1];

/** Finds the book's account for each that a bill names. One that is missing is added only when a row needs it. */
export class RowAccounts {
  private readonly byName = new Map<string, Target | undefined>();
  private readonly planned: Target[] = [];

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
    const label = `${named.isOwn} ${currency} ${named.name}`;
    if (this.byName.has(label)) return this.byName.get(label);
    if (this.byName.size === MAX_NAMED) throw tooManyNamed(this.book.locale);
    this.byName.set(label, this.find(named, currency));
    return this.byName.get(label);
  }

  /** Adds the account to the book, if it is not there yet. */
  keyOf(target: Target): string {
    const { name, kind, currency, last4 } = target;
    const add = (): AccountRecord => this.book.accounts.add({ name, kind, currency, last4 }, { incidental: true });
    return (target.key ??= (this.book.accounts.named(name) ?? add()).key);
  }

  private find(named: NamedAccount, currency: string): Target | undefined {
    const { own, chosen, remembered } = this.choices;
    const last4 = named.isExact ? undefined : lastFourIn(named.name);
    const said = chosen.get(named.name) ?? (named.isOwn ? own : undefined) ?? remembered.get(named.name);
    if (!said && !named.name) return undefined;
    const found = said ? [said] : this.inBook(named, last4);
    const [only, ...others] = found.filter((account) => account.currency === currency);
    if (only && others.length === 0) return { ...only, named: named.name, isNew: false };
    const base = said?.name ?? (found.length === 1 ? found[0]!.name : this.nameFor(named));
    const twin = this.planned.find((one) => last4 && one.last4 === last4 && one.currency === currency);
    return twin ?? this.plan({ named: named.name, kind: said?.kind ?? named.kind, currency, last4, isNew: true }, base);
  }

  /** An account has one currency, so what a bill has in another goes to "Name USD". */
  private plan(target: Omit<Target, 'name'>, base: string): Target {
    const { currency } = target;
    for (let nth = 0; ; nth++) {
      const suffix = nth === 0 ? '' : nth === 1 ? ` ${currency}` : ` ${currency} ${nth}`;
      const name =
        [...base]
          .slice(0, MAX_NAME_LENGTH - suffix.length)
          .join('')
          .trim() + suffix;
      const [there, planned] = [
        this.book.accounts.named(name),
        this.planned.find((one) => fold(one.name) === fold(name)),
      ];
      if (planned?.currency === currency) return planned;
      if (there?.currency === currency) return { ...there, named: target.named, isNew: false };
      if (there ?? planned) continue;
      // Four digits must lead to one account.
      this.planned.push({ ...target, name, last4: nth === 0 ? target.last4 : undefined });
      return this.planned.at(-1)!;
    }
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
