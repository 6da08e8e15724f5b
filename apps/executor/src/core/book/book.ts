import { createHash } from 'node:crypto';
import { inLanguage } from '#contracts';
import type { Role } from '#ledger/api';
import { Types } from '#toolkit';
import { brief } from '../../wording/phrases.js';
import { type AccountRecord, Accounts } from './accounts.js';
import { type Limits, NO_LIMITS } from './budget-limits.js';
import { Categories, type CategoryRecord } from './categories.js';
import { FOUNDER, Members, type Membership, type Person } from './members.js';
import { type Effect, type Kept, type Keyed, Part } from './part.js';

/** Whom a book is opened for. Any `Call` is one. */
export interface User {
  tenant?: string;
  userId: string;
  userName?: string;
  locale: string;
  timeZone?: string;
}

/** What a budget is for: one category or (null) all spending, in one currency. */
export interface BudgetScope {
  category: string | null;
  currency: string;
  /** Absent for a monthly one. */
  every?: 'year';
}

export interface BudgetRecord extends BudgetScope, Keyed, Limits {}

export interface Invitation {
  /** A digest of the code, which itself is not kept. */
  key: string;
  role: Exclude<Role, 'owner'>;
  /** The key of the member who invited. */
  by: string;
  /** The inviter's. Only a user of the same one can use the code. */
  tenant?: string;
  expiresAt: Date;
}

/** All that is small about a book, so that a call learns it in one round trip. */
export interface StoredBook {
  _id: Types.ObjectId;
  /** Goes up with each write that takes the book's lock. */
  seq: number;
  people: Person[];
  roles: Membership[];
  names?: { key: string; name: string }[];
  categories?: Kept<CategoryRecord>[];
  accounts?: Kept<AccountRecord>[];
  budgets?: BudgetRecord[];
  invitations?: Invitation[];
  /** The batches that are published and not undone. */
  batches?: Types.ObjectId[];
  /** No bill's row or SMS is from a later day, so an entry well after it has nothing to meet. It never goes back. */
  rowsUntil?: string;
}

/** It follows from the user, so their first entries need not wait for one of them to make the book. */
export const ownBookId = (userId: string): Types.ObjectId =>
  new Types.ObjectId(createHash('sha256').update(userId).digest().subarray(0, 12));

export const newBook = (_id: Types.ObjectId, userId: string): StoredBook => ({
  _id,
  seq: 0,
  people: [{ key: FOUNDER, id: userId, name: '' }],
  roles: [{ key: FOUNDER, role: 'owner' }],
});

export const budgetKey = ({ category, currency, every }: BudgetScope): string =>
  `${every ? `${every} ` : ''}${currency} ${category ?? ''}`;

const NAME = 'name';

/** A book as one call sees it. What the call sets here is stored when it commits its change. */
export class Book {
  readonly id: Types.ObjectId;
  readonly seq: number;
  readonly locale: string;
  /** The caller's. */
  readonly tenant?: string;
  /** The caller's key among the book's people. */
  readonly me: string;
  /** Whether it is the book that the caller started with. */
  readonly isOwn: boolean;
  readonly members: Members;
  readonly categories: Categories;
  readonly accounts: Accounts;
  readonly budgets: Part<BudgetRecord>;
  readonly invitations: Part<Invitation>;
  readonly names: Part<{ key: string; name: string }>;
  readonly rowsUntil?: string;
  batches: Types.ObjectId[];

  constructor(stored: StoredBook, { userId, userName, tenant, locale, timeZone }: User) {
    this.id = stored._id;
    this.seq = stored.seq;
    this.locale = locale;
    this.tenant = tenant;
    this.isOwn = stored._id.equals(ownBookId(userId));
    this.members = new Members(stored.people, stored.roles, locale);
    this.me = this.members.meet(userId, userName, timeZone);
    this.categories = new Categories(stored.categories, locale);
    this.accounts = new Accounts(stored.accounts, this.members, this.me, locale);
    this.budgets = new Part('budget', stored.budgets);
    this.invitations = new Part('invitation', stored.invitations);
    this.names = new Part(NAME, stored.names);
    this.batches = stored.batches ?? [];
    this.rowsUntil = stored.rowsUntil;
  }

  /** Undefined for someone who is no member. */
  get role(): Role | undefined {
    return this.members.roles.get(this.me)?.role;
  }

  get name(): string {
    const given = this.names.get(NAME)?.name;
    if (given) return given;
    if (this.isOwn) return inLanguage(this.locale, '我的账本', 'My book');
    const founder = brief(this.members.authorOf(FOUNDER).name);
    return inLanguage(this.locale, `${founder}的账本`, `${founder}'s book`);
  }

  /** What others may need comes last, so that an undo has taken those others back before it asks. */
  get parts(): Part<Keyed>[] {
    const { names, members, invitations, budgets, accounts, categories } = this;
    return [names, members.roles, invitations, budgets, accounts.records, categories.records] as Part<Keyed>[];
  }

  /** What the call has set in the book itself. */
  get effects(): Effect[] {
    return this.parts.flatMap((part) => part.effects);
  }

  /** Whether its parts agree with each other. */
  get sound(): boolean {
    const { sound, keys } = this.categories;
    const budgetsFit = this.budgets.all.every(({ category }) => category === null || keys.includes(category));
    return sound && budgetsFit && this.accounts.sound && this.members.all.every(({ id }) => id);
  }

  get stored(): StoredBook {
    return {
      _id: this.id,
      seq: this.seq,
      people: this.members.storedPeople,
      roles: this.members.roles.stored,
      names: this.names.stored,
      categories: this.categories.records.stored,
      accounts: this.accounts.records.stored,
      budgets: this.budgets.stored,
      invitations: this.invitations.stored,
      batches: this.batches,
    };
  }

  rename(name: string): void {
    this.names.put(NAME, { key: NAME, name });
  }

  /** Makes sure that what these lines name is in the book. */
  admit(lines: { category?: string; account?: string }[]): void {
    for (const { category, account } of lines) {
      if (category) this.categories.restore(category);
      if (account) this.accounts.restore(account);
    }
  }

  setPublished(batchId: Types.ObjectId, published: boolean): void {
    this.batches = [...this.batches.filter((id) => !id.equals(batchId)), ...(published ? [batchId] : [])];
  }

  limitsOf(scope: BudgetScope): Limits {
    return this.budgets.get(budgetKey(scope)) ?? NO_LIMITS;
  }

  setLimits({ category, currency, every }: BudgetScope, { limitMinor, carriesOver, former }: Limits): void {
    const key = budgetKey({ category, currency, every });
    this.budgets.put(
      key,
      limitMinor || former ? { key, category, currency, every, limitMinor, carriesOver, former } : null,
    );
  }
}
