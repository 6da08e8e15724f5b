import { randomBytes } from 'node:crypto';
import type { AccountKind } from '#ledger/api';
import { brief, listed } from '../../wording/phrases.js';
import { bookIsFull, invalid, notFound } from '../../wording/refusals.js';
import type { Members } from './members.js';
import { allDifferent, fold, MAX_NAME_LENGTH, sameName } from './names.js';
import { type Effect, type Kept, Part } from './part.js';

export const MAX_ACCOUNTS = 1000;
export const ACCOUNT_KINDS: AccountKind[] = ['cash', 'bank', 'card', 'wallet', 'investment', 'loan', 'person'];

export interface AccountRecord {
  /** Also the id that users see. */
  key: string;
  name: string;
  kind: AccountKind;
  /** It never changes, since the account's lines are counted in it. */
  currency: string;
  aliases: string[];
  /** A key among the book's people. An account without one belongs to all members. */
  owner?: string;
  last4?: string;
  /** The whole account or card number, as `plainNumber` gives it. No result or message shows it. */
  number?: string;
  /** Whom a wallet's bill names as its holder. */
  holder?: string;
  /** The default of its owner, or of each member who has none of their own. */
  isDefault?: true;
  archived?: true;
  statementDay?: number;
  dueDay?: number;
  /** A loan's rate in percent a year, and the key of the category that its interest is spent in. */
  interest?: { rate: number; category: string };
  /** As with categories, lines keep their key through a merge. */
  mergedInto?: string;
}

export type NewAccount = Omit<AccountRecord, 'key' | 'aliases'> & { aliases?: string[] };

/** An account number without the spaces and dashes that banks print in it. */
export const plainNumber = (number: string): string => fold(number).replace(/[\s-]/g, '').toUpperCase();

/**
 * A book's accounts as one member sees them, and how that member's word finds one. Where members have accounts of the
 * same name, the others' are shown as "Visa (Sam)", so a shown name always means one account. `records` has the stored
 * names: change an account through `update`.
 */
export class Accounts {
  readonly records: Part<AccountRecord>;
  private shown?: { revision: number; byKey: Map<string, AccountRecord> };

  constructor(
    stored: Kept<AccountRecord>[] | undefined,
    private readonly members: Members,
    /** The caller's key among the book's people. */
    private readonly me: string,
    private readonly locale: string,
  ) {
    this.records = new Part('account', stored, true);
  }

  /** Those that are not merged into another, archived ones included. */
  get all(): AccountRecord[] {
    return [...this.byKey.values()];
  }

  /** `all` in names that suit every member. Namesakes are there once each with their owner, and once as "the speaker's". */
  get forAnyMember(): AccountRecord[] {
    const byName = new Map<string, AccountRecord[]>();
    for (const account of this.unmerged)
      byName.set(fold(account.name), [...(byName.get(fold(account.name)) ?? []), account]);
    return [...byName.values()].flatMap((same) => {
      if (same.length === 1) return same;
      const plain = { ...(same.find(({ archived }) => !archived) ?? same[0]!), aliases: [], last4: undefined };
      return [plain, ...same.map((account) => ({ ...account, name: this.withOwner(account) }))];
    });
  }

  /** The caller's own default, or else the one that all members share. */
  get default(): AccountRecord | undefined {
    const defaults = this.all.filter(({ isDefault }) => isDefault);
    return defaults.find(({ owner }) => owner === this.me) ?? defaults.find(({ owner }) => !owner);
  }

  /** Whether every merge ends in an account, and no owner has two accounts of one name, or two defaults. */
  get sound(): boolean {
    const { unmerged, byKey } = this;
    const defaults = unmerged.filter(({ isDefault }) => isDefault);
    const namesFor = (owner?: string): string[] =>
      unmerged.filter((account) => !account.owner || account.owner === owner).map(({ name }) => name);
    return (
      this.records.all.every(({ key }) => byKey.has(this.current(key))) &&
      [...new Set(unmerged.map(({ owner }) => owner))].map(namesFor).every(allDifferent) &&
      new Set(defaults.map(({ owner }) => owner)).size === defaults.length
    );
  }

  /** The account that a stored key counts under, after merges. */
  of(key: string): AccountRecord {
    const current = this.current(key);
    return this.byKey.get(current) ?? this.records.last(current)!;
  }

  /** Whether it belongs to a member other than the caller. */
  isAnothers({ owner }: Pick<AccountRecord, 'owner'>): boolean {
    return owner !== undefined && owner !== this.me;
  }

  current(key: string): string {
    return this.mergePath(key).at(-1)!;
  }

  /** A stored key, and then each account that it has been merged into. */
  mergePath(key: string): string[] {
    const path = [key];
    for (let next = this.mergedInto(key); next && !path.includes(next); next = this.mergedInto(next)) path.push(next);
    return path;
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

  /** The account that keeps `owner` from giving this name to another. With no owner, any of that name does. */
  namesake(name: string, owner: string | undefined, exceptKey?: string): AccountRecord | undefined {
    const clashes = (other: AccountRecord): boolean => !owner || !other.owner || other.owner === owner;
    return this.unmerged.find((other) => other.key !== exceptKey && sameName(other.name, name) && clashes(other));
  }

  /** The accounts that a word may mean, by the surest rule that any fits. Other members' accounts come last. */
  matching(word: string): AccountRecord[] {
    const [folded, digits] = [fold(word), plainNumber(word)];
    const rules: ((account: AccountRecord) => boolean)[] = [
      ({ key, mergedInto }) => key === word || (!mergedInto && fold(this.of(key).name) === folded),
      (account) => namesOf(account).includes(folded) || account.number === digits,
      (account) => account.owner !== undefined && fold(this.withOwner(account)) === folded,
      (account) => isByDigits(account, folded),
      // Part of a person's name may well be another person.
      (account) => account.kind !== 'person' && !account.archived && namesOf(account).some(hasPart(folded)),
    ];
    for (const rule of rules) {
      const keys = new Set(this.records.all.filter(rule).map(({ key }) => this.current(key)));
      const found = [...keys].map((key) => this.of(key));
      const usable = found.filter((account) => !this.isAnothers(account));
      if (found.length > 0) return usable.some(({ owner }) => owner) ? usable : found;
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

  /** It is the caller's unless `owner` is given, also as undefined, or it is a person. It must have no `namesake`. */
  add({ aliases = [], ...fields }: NewAccount, mark: Pick<Effect, 'incidental'> = {}): AccountRecord {
    const former = this.records.stored.find(
      (old) =>
        old.removed && sameName(old.name, fields.name) && old.currency === fields.currency && !this.isAnothers(old),
    );
    if (!former && this.records.stored.length >= MAX_ACCOUNTS) {
      throw bookIsFull(this.locale, MAX_ACCOUNTS, ['个账户', 'accounts']);
    }
    const key = former?.key ?? randomBytes(8).toString('hex');
    const owner = fields.kind === 'person' ? undefined : this.me;
    this.records.put(key, { key, owner, ...fields, aliases }, mark);
    return this.of(key);
  }

  /** Sets some fields of an account. One that is given as undefined is taken off. */
  update(key: string, fields: Partial<AccountRecord>, mark: Pick<Effect, 'incidental'> = {}): AccountRecord {
    this.records.put(key, { ...this.records.last(key)!, ...fields }, mark);
    return this.of(key);
  }

  /** Brings back an account that went while only a deleted entry, or a former version of one, had it. */
  restore(key: string): void {
    if (!this.records.get(key)) this.update(key, { isDefault: undefined }, { incidental: true });
  }

  private get unmerged(): AccountRecord[] {
    return this.records.all.filter(({ mergedInto }) => !mergedInto);
  }

  private get byKey(): Map<string, AccountRecord> {
    const { revision } = this.records;
    if (this.shown?.revision !== revision) this.shown = { revision, byKey: this.underShownNames(this.unmerged) };
    return this.shown.byKey;
  }

  private underShownNames(accounts: AccountRecord[]): Map<string, AccountRecord> {
    const byKey = new Map(accounts.map((account) => [account.key, account]));
    const others = accounts.filter((account) => this.isAnothers(account));
    if (others.length === 0) return byKey;
    const uses = new Map<string, number>();
    const names = accounts.flatMap((account) => (account.owner === this.me ? namesOf(account) : fold(account.name)));
    for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const account of others.filter(({ name }) => uses.get(fold(name))! > 1)) {
      let name = this.withOwner(account);
      for (let nth = 2; uses.has(fold(name)); nth++) name = this.withOwner(account, ` ${nth}`);
      uses.set(fold(name), 1);
      byKey.set(account.key, { ...account, name });
    }
    return byKey;
  }

  /** Cut to the length of a name, so that it can be given back as an argument. */
  private withOwner({ name, owner }: AccountRecord, suffix = ''): string {
    const cut = (text: string, length: number): string => [...text].slice(0, length).join('').trim();
    const whose = ` (${cut(this.members.authorOf(owner!).name, MAX_NAME_LENGTH / 2)}${suffix})`;
    return cut(name, MAX_NAME_LENGTH - whose.length) + whose;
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
