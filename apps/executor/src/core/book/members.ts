import { inLanguage } from '#contracts';
import type { Author, Role } from '#ledger/api';
import { brief, listed } from '../../wording/phrases.js';
import { notFound } from '../../wording/refusals.js';
import { sameName } from './names.js';
import { defined, Part } from './part.js';

/** Someone who is or was a member. Entries and changes hold only the key, so erasing a user is one small write. */
export interface Person {
  key: string;
  /** Null once the user is erased. */
  id: string | null;
  name: string;
  /** Where they were at their last write. */
  timeZone?: string;
  /** The day on which they last stated a present balance. */
  statedOn?: string;
  /** How often they have become a member: by joining, or because their removal was undone. No undo sets it back. */
  arrivals?: number;
}

export interface Membership {
  /** The person's. */
  key: string;
  role: Role;
}

export type Member = Person & Membership & { id: string };

/** The key of whoever began the book. */
export const FOUNDER = '0';

const ME = ['me', '我'];

export class Members {
  readonly roles: Part<Membership>;

  constructor(
    public people: Person[],
    roles: Membership[],
    private readonly locale: string,
  ) {
    this.roles = new Part('role', roles);
  }

  get all(): Member[] {
    return this.roles.all.map((role) => ({ ...this.person(role.key), ...role }) as Member);
  }

  /** `people` as they are to be stored, with the arrivals that this call makes. */
  get storedPeople(): Person[] {
    const arriving = this.roles.effects.filter(({ before, after }) => !before && after).map(({ key }) => key);
    return this.people.map((person) =>
      arriving.includes(person.key) ? { ...person, arrivals: this.arrivalsOf(person.key) + 1 } : person,
    );
  }

  arrivalsOf(key: string): number {
    return this.person(key)?.arrivals ?? 0;
  }

  keyOf(userId: string): string | undefined {
    return this.people.find(({ id }) => id === userId)?.key;
  }

  /** Notes a user's present name and zone. Gives their key, which is a new one if they were never here. */
  meet(id: string, name: string | undefined, timeZone: string | undefined): string {
    const key = this.keyOf(id) ?? String(this.people.length);
    const known = this.person(key);
    const met = defined({ ...known, key, id, name: name ?? known?.name ?? '', timeZone: timeZone ?? known?.timeZone });
    this.people = this.people.toSpliced(Number(key), 1, met);
    return key;
  }

  noteStating(key: string, statedOn: string): void {
    this.people = this.people.with(Number(key), { ...this.person(key)!, statedOn });
  }

  forget(key: string): void {
    this.people = this.people.with(Number(key), { key, id: null, name: '' });
  }

  authorOf(key: string): Author {
    const { id, name } = this.person(key)!;
    if (id === null) return { id, name: inLanguage(this.locale, '已注销的用户', 'An erased user') };
    return { id, name: name || inLanguage(this.locale, `成员 ${Number(key) + 1}`, `Member ${Number(key) + 1}`) };
  }

  /** The key of the present or former member whom an id or a name means, or a refusal. `me` is the caller's key. */
  find(word: string, me: string, field = 'member'): string {
    if (ME.some((own) => sameName(own, word))) return me;
    const known = this.people.filter(({ id }) => id !== null);
    const found = known.filter(({ id, key }) => id === word || sameName(this.authorOf(key).name, word));
    if (found.length === 1) return found[0]!.key;
    const choices = known.map(({ key }) => this.authorOf(key));
    const names = listed(
      this.locale,
      choices.map(({ name }) => brief(name)),
    );
    throw notFound(
      this.locale,
      `“${brief(word)}”（${field}）不能确定是这个账本的哪位成员。成员有：${names}。`,
      `"${brief(word)}" (${field}) is not exactly one of this book's members: ${names}.`,
      { field, choices },
    );
  }

  private person(key: string): Person | undefined {
    return this.people[Number(key)];
  }
}
