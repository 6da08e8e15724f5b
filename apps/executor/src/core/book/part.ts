import { isDeepStrictEqual } from 'node:util';

/** One thing that a change set, in a form that can be run backwards. Null is "not there". */
export interface Effect<Value = unknown> {
  kind: string;
  key: string;
  before: Value | null;
  after: Value | null;
  /** A by-product, such as an entry's new category. An undo takes it back only if nothing has come to need it. */
  incidental?: true;
  /** What it was set in view of. No earlier change to one of these is undone while it stands. */
  reliesOn?: Pick<Effect, 'kind' | 'key'>[];
}

export interface Keyed {
  key: string;
}

export type Kept<Value> = Value & { removed?: true };

/** MongoDB would store an undefined field as null, and the value would then differ from itself. */
export function defined<Value extends object>(value: Value): Value {
  const kept = {} as Value;
  for (const field in value) if (value[field] !== undefined) kept[field] = value[field];
  return kept;
}

/**
 * The same as `{ ...value, ...more }`, for code that runs on each row of a bill. Where `more` adds a field, Node 20 gives
 * each result of that spread a hidden class of its own, which makes it slow to build, to read and to collect.
 */
export const extended = <Value extends object, More extends object>(value: Value, more: More): Value & More =>
  Object.assign({}, value, more);

/** A book's small things of one kind. It remembers what a call sets, so that no write can miss its history. */
export class Part<Value extends Keyed> {
  /** Goes up with each `put`, for whoever keeps something worked out from the values. */
  revision = 0;
  private readonly values: Map<string, Kept<Value>>;
  private readonly touched = new Map<string, Effect<Value>>();

  constructor(
    readonly kind: string,
    stored: Kept<Value>[] = [],
    /** Whether a removed value stays stored, because deleted entries and the history still name it. */
    private readonly keepsRemoved = false,
  ) {
    this.values = new Map(stored.map((value) => [value.key, value]));
  }

  get stored(): Kept<Value>[] {
    return [...this.values.values()];
  }

  get all(): Value[] {
    return this.stored.filter(({ removed }) => !removed);
  }

  get effects(): Effect<Value>[] {
    return [...this.touched.values()];
  }

  get(key: string): Value | null {
    const value = this.values.get(key);
    return value && !value.removed ? value : null;
  }

  /** The value, or what it was when it was removed. */
  last(key: string): Value | null {
    const { removed, ...value } = this.values.get(key) ?? ({} as Kept<Value>);
    return 'key' in value ? (value as Value) : null;
  }

  has(key: string, value: Value | null): boolean {
    return isDeepStrictEqual(this.get(key), value);
  }

  put(key: string, value: Value | null, { incidental }: Pick<Effect, 'incidental'> = {}): void {
    const [old, earlier] = [this.get(key), this.touched.get(key)];
    const after = value && defined(value);
    const before = earlier ? earlier.before : old;
    this.touched.set(key, { kind: this.kind, key, before, after, ...(incidental && { incidental }) });
    if (after) this.values.set(key, after);
    else if (!this.keepsRemoved) this.values.delete(key);
    else if (old) this.values.set(key, { ...old, removed: true });
    this.revision++;
  }
}
