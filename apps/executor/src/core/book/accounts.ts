import { randomBytes } from 'node:crypto';
import type { AccountKind } from '#ledger/api';
import { brief, listed } from '../../wording/phrases.js';
import { bookIsFull, invalid, notFound } from '../../wording/refusals.js';
import { allDifferent, fold, sameName } from './names.js';
import { type Effect, type Kept, Part } from './part.js';

export const MAX_ACCOUNTS = 1000;

export interface AccountRecord {
  /** Also the id that users see. */
  key: string;
  name: string;
  kind: AccountKind;
  /** It never changes, since the account's lines are counted in it. */
  currency: string;
  aliases: string[];
  last4?: string;
  isDefault?: true;
  archived?: true;
  statementDay?: number;
  dueDay?: number;
  /** As with categories, lines keep their key through a merge. */
  mergedInto?: string;
}

export type NewAccount = Omit<AccountRecord, 'key' | 'aliases'> & { aliases?: string[] };

/** A book's accounts, and how a user's word finds one. */
export class Accounts {
  readonly records: Part<AccountRecord>;

  constructor(
    stored: Kept<AccountRecord>[] | undefined,
    private readonly locale: string,
  ) {
    this.records = new Part('account', stored, true);
  }

  /** Those that are not merged into another, archived ones included. */
  get all(): AccountRecord[] {
    return this.records.all.filter(({ mergedInto }) => !mergedInto);
  }

  get default(): AccountRecord | undefined {
    return this.all.find(({ isDefault }) => isDefault);
  }

  /** Whether every merge ends in an account, no two have one name, and at most one is the default. */
  get sound(): boolean {
    const { all } = this;
    return (
      this.records.all.every(({ key }) => all.includes(this.records.get(this.current(key))!)) &&
      allDifferent(all.map(({ name }) => name)) &&
      all.filter(({ isDefault }) => isDefault).length <= 1
    );
  }

  /** The account that a stored key counts under, after merges. */
  of(key: string): AccountRecord {
    return this.records.last(this.current(key))!;
  }

  current(key: string): string {
    const path = [key];
    for (let next = this.mergedInto(key); next && !path.includes(next); next = this.mergedInto(next)) path.push(next);
    return path.at(-1)!;
  }

  /** Every stored key that counts under this account. */
  family(key: string): string[] {
    const merged = this.records.all.filter((other) => other.mergedInto && this.current(other.key) === key);
    return [key, ...merged.map((other) => other.key)];
  }

  /** The account that goes by this very name today. */
  named(name: string): AccountRecord | undefined {
    return this.all.find((account) => sameName(account.name, name));
  }

  /** The accounts that a word may mean, by the surest rule that any fits. */
  matching(word: string): AccountRecord[] {
    const folded = fold(word);
    const rules: ((account: AccountRecord) => boolean)[] = [
      ({ key, name, mergedInto }) => key === word || (!mergedInto && fold(name) === folded),
      (account) => namesOf(account).includes(folded),
      (account) => isByDigits(account, folded),
      // Part of a person's name may well be another person.
      (account) => account.kind !== 'person' && !account.archived && namesOf(account).some(hasPart(folded)),
    ];
    for (const rule of rules) {
      const keys = new Set(this.records.all.filter(rule).map(({ key }) => this.current(key)));
      if (keys.size > 0) return [...keys].map((key) => this.of(key));
    }
    return [];
  }

  /** The one account that a word means, or a refusal that gives the choices. `field` is the argument's name. */
  find(word: string, field: string): AccountRecord {
    const found = this.matching(word);
    if (found.length === 1) return found[0]!;
    const choices = (found.length > 0 ? found : this.all.filter(({ archived }) => !archived)).map(({ name }) => name);
    const [said, names] = [brief(word), listed(this.locale, choices)];
    if (found.length > 0) {
      throw invalid(
        this.locale,
        `“${said}”（${field}）可能是这些账户：${names}。请说明是哪一个。`,
        `"${said}" (${field}) fits several accounts: ${names}. Say which.`,
        { field, choices },
      );
    }
    throw notFound(
      this.locale,
      `没有“${said}”（${field}）这个账户。${names ? `现有：${names}。` : ''}新的账户或往来对象要先添加。`,
      `There is no account "${said}" (${field}). ${names ? `There are: ${names}. ` : ''}Add a new account or person first.`,
      { field, choices },
    );
  }

  /** The name must be free. */
  add({ aliases = [], ...fields }: NewAccount, mark: Pick<Effect, 'incidental'> = {}): AccountRecord {
    const former = this.records.stored.find(
      ({ removed, name, currency }) => removed && sameName(name, fields.name) && currency === fields.currency,
    );
    if (!former && this.records.stored.length >= MAX_ACCOUNTS) {
      throw bookIsFull(this.locale, MAX_ACCOUNTS, ['个账户', 'accounts']);
    }
    const key = former?.key ?? randomBytes(8).toString('hex');
    this.records.put(key, { key, ...fields, aliases }, mark);
    return this.of(key);
  }

  /** Brings back an account that went while only a deleted entry, or a former version of one, had it. */
  restore(key: string): void {
    if (!this.records.get(key)) this.records.put(key, { ...this.of(key), isDefault: undefined }, { incidental: true });
  }

  private mergedInto(key: string): string | undefined {
    return this.records.get(key)?.mergedInto;
  }
}

const namesOf = ({ name, aliases }: AccountRecord): string[] => [name, ...aliases].map(fold);

/** "6688", or "尾号6688" and "Visa (6688)" as banks write it. */
const isByDigits = ({ last4 }: AccountRecord, word: string): boolean =>
  Boolean(last4) && /^\D*(\d{4})\D*$/.exec(word)?.[1] === last4;

/** In an alphabet, a part begins a word: "ash" is no part of "Cash". */
const hasPart =
  (part: string) =>
  (name: string): boolean => {
    const at = name.indexOf(part);
    return at === 0 || (at > 0 && !/^[a-z0-9]{2}$/.test(name.slice(at - 1, at + 1)));
  };
