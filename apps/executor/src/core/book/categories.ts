import { DEFAULT_CATEGORIES } from '#ledger/categories';
import { inLanguage } from '#contracts';
import { bookIsFull } from '../../wording/refusals.js';
import { allDifferent, fold, sameName, tidyName } from './names.js';
import { type Effect, type Kept, Part } from './part.js';

export const MAX_CATEGORIES = 1000;
export const OTHER = 'other';
export const TRANSFERS = 'transfers';

/** A category that a member made, or what they changed about a default one. */
export interface CategoryRecord {
  key: string;
  name?: string;
  /** Its former names. */
  aliases: string[];
  /** Entries keep their key through a merge, which is why merging any number of them is one small write. */
  mergedInto?: string;
  deleted?: true;
}

const OWN = '+';
const DEFAULTS = new Map(DEFAULT_CATEGORIES.map((category) => [category.key, category]));
const DEFAULT_ALIASES = new Map(
  DEFAULT_CATEGORIES.flatMap(({ key, aliases }) => aliases.map((alias) => [fold(alias), key])),
);

const defaultNames = (key: string): string[] => {
  const standard = DEFAULTS.get(key);
  return standard ? [standard.chinese, standard.english] : [];
};

const DEFAULT_NAMES = new Map(
  [...DEFAULTS.keys()].flatMap((key) => defaultNames(key).map((name) => [fold(name), key])),
);

/** A book's categories: the defaults, with its own records laid over them. */
export class Categories {
  readonly records: Part<CategoryRecord>;
  private names?: { revision: number; owners: Map<string, string> };

  constructor(
    stored: Kept<CategoryRecord>[] | undefined,
    private readonly locale: string,
  ) {
    this.records = new Part('category', stored, true);
  }

  /** The keys of all categories that are neither deleted nor merged into another. */
  get keys(): string[] {
    const all = new Set([...DEFAULTS.keys(), ...this.records.all.map(({ key }) => key)]);
    return [...all].filter((key) => this.current(key) === key && this.exists(key));
  }

  /** Every key that an entry may hold. */
  get storedKeys(): string[] {
    return [...new Set([...DEFAULTS.keys(), ...this.records.stored.map(({ key }) => key)])];
  }

  /** Whether the call has brought in a category by using it. */
  get hasNew(): boolean {
    return this.records.effects.some(({ incidental }) => incidental);
  }

  get isFull(): boolean {
    return this.records.stored.length >= MAX_CATEGORIES;
  }

  /** Whether every merge ends in a category, and no two categories have one name. */
  get sound(): boolean {
    const ends = this.records.all.map(({ key }) => this.records.get(this.current(key)) ?? this.current(key));
    const endsWell = ends.every((end) => (typeof end === 'string' ? DEFAULTS.has(end) : !end.mergedInto));
    return endsWell && allDifferent(this.keys.flatMap((key) => this.presentNames(key)));
  }

  /** The category that a name, a former name or a default alias stands for, in that order. */
  find(name: string): string | undefined {
    const key = this.lookUp(name);
    return key && this.exists(key) ? key : undefined;
  }

  /**
   * As `find`, with deleted categories. A new entry of a default category takes no lock, so it may commit just as that
   * is deleted. Whatever searches entries must therefore use this.
   */
  lookUp(name: string): string | undefined {
    const key = this.ownerOf(name) ?? DEFAULT_ALIASES.get(fold(name));
    return key && this.current(key);
  }

  /** As `find`, but an unknown name makes a new category, and a deleted one comes back. */
  resolve(name: string): string {
    const key = this.lookUp(name);
    if (!key) return this.add(name, { incidental: true });
    this.restore(key);
    return key;
  }

  /** The name must not be a present one. Where it is a former name or an alias, the new category takes it over. */
  add(name: string, mark: Pick<Effect, 'incidental'> = {}): string {
    const former = this.ownerOf(name);
    const record = former ? this.records.get(former) : null;
    if (record?.deleted && this.presentNames(record.key).some((own) => sameName(own, name))) {
      this.put({ ...record, deleted: undefined }, mark);
      return record.key;
    }
    let key = OWN + fold(name);
    for (let nth = 2; this.records.get(key); nth++) key = `${OWN}${fold(name)}\t${nth}`;
    this.put({ key, name: tidyName(name), aliases: [] }, mark);
    return key;
  }

  /** Brings back a category that went while only a deleted entry, or a former version of one, had it. */
  restore(stored: string): void {
    const key = this.current(stored);
    if (this.exists(key)) return;
    const record = this.records.last(key) ?? { key, name: this.labelOf(key), aliases: [] };
    this.put({ ...record, deleted: undefined }, { incidental: true });
  }

  put(record: CategoryRecord, mark: Pick<Effect, 'incidental'> = {}): void {
    if (!this.records.last(record.key) && this.isFull) {
      throw bookIsFull(this.locale, MAX_CATEGORIES, ['个分类', 'categories']);
    }
    this.records.put(record.key, record, mark);
  }

  /** Whose name or former name this is, before merges. A default alias is nobody's, so the user may take it. */
  ownerOf(name: string): string | undefined {
    if (this.names?.revision !== this.records.revision) {
      const former = this.records.all.flatMap((record) => namesIn(record).map((own) => [own, record.key]));
      const present = this.keys.flatMap((key) => this.presentNames(key).map((own) => [own, key]));
      const named = this.records.all.length > 0 ? [...former, ...present] : [];
      this.names = { revision: this.records.revision, owners: new Map(named.map(([own, key]) => [fold(own!), key!])) };
    }
    return this.names.owners.get(fold(name)) ?? DEFAULT_NAMES.get(fold(name));
  }

  /** The category that goes by this very name today. */
  named(name: string): string | undefined {
    const key = this.find(name);
    return key && this.presentNames(key).some((own) => sameName(own, name)) ? key : undefined;
  }

  /** Whether this is the category's own name, now or formerly, and not just a word that counts under it. */
  isNameOf(key: string, name: string): boolean {
    return this.ownerOf(name) === key || sameName(this.labelOf(key), name);
  }

  /** The category that a stored key counts under, after merges. */
  current(key: string): string {
    return this.mergePath(key).at(-1)!;
  }

  mergePath(key: string): string[] {
    const path = [key];
    for (let next = this.mergedInto(key); next && !path.includes(next); next = this.mergedInto(next)) path.push(next);
    return path;
  }

  /** Every stored key that counts under this category. */
  family(key: string): string[] {
    const others = this.records.all.map((record) => record.key).filter((other) => other !== key);
    return [key, ...others.filter((other) => this.current(other) === key)];
  }

  /** What the user sees for a stored key. */
  nameOf(key: string): string {
    return this.labelOf(this.current(key));
  }

  /** A category's own name, even where it is merged into another. */
  labelOf(key: string, record = this.records.get(key)): string {
    const standard = DEFAULTS.get(key);
    if (standard) return record?.name ?? inLanguage(this.locale, standard.chinese, standard.english);
    return record?.name ?? this.records.last(key)?.name ?? key.slice(OWN.length);
  }

  isDefault(key: string): boolean {
    return DEFAULTS.has(key);
  }

  exists(key: string): boolean {
    const record = this.records.get(key);
    return record ? !record.deleted : DEFAULTS.has(key);
  }

  private mergedInto(key: string): string | undefined {
    return this.records.get(key)?.mergedInto;
  }

  private presentNames(key: string): string[] {
    const name = this.records.get(key)?.name;
    return name ? [name] : defaultNames(key);
  }
}

export const namesIn = ({ name, aliases }: CategoryRecord): string[] => (name ? [name, ...aliases] : aliases);
