import { type Identity, isSameRow } from '#ledger/bills';

const ANY_TIME = '*';

/** Narrows down which known rows a row may be. */
export type Scope = (known: Identity) => boolean;

/** The rows that earlier imports brought in from one source. Each can stand for one row of a new bill, and no more. */
export class KnownRows {
  private readonly shelves = new Map<string, Set<Identity>>();
  private readonly taken = new Set<Identity>();

  get isEmpty(): boolean {
    return this.shelves.size === 0;
  }

  add(known: Identity): void {
    const hasId = known.id !== undefined;
    const labels = [alike(known, hasId, minuteOf(known)), alike(known, hasId, ANY_TIME)];
    for (const label of hasId ? [...labels, byId(known)] : labels) {
      this.shelves.set(label, (this.shelves.get(label) ?? new Set()).add(known));
    }
  }

  /** Ask this for all rows before `takeSame`, so that a vaguer row cannot take another's exact twin. */
  takeTwin(row: Identity, inScope: Scope): Identity | undefined {
    const label = row.id === undefined ? alike(row, false, minuteOf(row)) : byId(row);
    return this.take(
      label,
      (known) => known.time === row.time && known.party === row.party && isSameRow(row, known) && inScope(known),
    );
  }

  takeSame(row: Identity, inScope: Scope): Identity | undefined {
    const times = row.time ? [minuteOf(row), ''] : [ANY_TIME];
    const withoutId = times.map((time) => alike(row, false, time));
    const withId = row.id === undefined ? times.map((time) => alike(row, true, time)) : [byId(row)];
    let same: Identity | undefined;
    for (const label of [...withId, ...withoutId])
      same ??= this.take(label, (known) => isSameRow(row, known) && inScope(known));
    return same;
  }

  /** A row that is the same in all but the bank's id. */
  takeRenewed(row: Identity, inScope: Scope): Identity | undefined {
    if (row.id === undefined) return undefined;
    return this.take(
      alike(row, true, minuteOf(row)),
      (known) => isSameRow({ ...row, id: known.id }, known) && inScope(known),
    );
  }

  /** Lets the rows that were taken stand for the rows of one more bill. */
  restock(): void {
    for (const known of this.taken) this.add(known);
    this.taken.clear();
  }

  private take(label: string, fits: (known: Identity) => boolean): Identity | undefined {
    const shelf = this.shelves.get(label);
    for (const known of shelf ?? []) {
      if (!this.taken.has(known) && !fits(known)) continue;
      shelf!.delete(known);
      if (this.taken.has(known)) continue;
      this.taken.add(known);
      return known;
    }
    return undefined;
  }
}

const minuteOf = ({ time = '' }: Identity): string => time.slice(0, 5);
const byId = ({ key, id }: Identity): string => `${key} #${id}`;
const alike = ({ key, party, text }: Identity, hasId: boolean, time: string): string =>
  `${key} ${party} ${text} ${hasId} ${time}`;
