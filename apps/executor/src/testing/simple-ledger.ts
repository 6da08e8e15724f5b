type Value = object | number | undefined;

export interface SimpleEntry {
  amount: number;
  category: string;
  date: string;
}

interface SimpleChange {
  id: string;
  /** For each cell that it wrote: the value before, and after. */
  cells: Map<string, [Value, Value]>;
  /** The cells' writers when it was first made. */
  builtOn: Map<string, SimpleChange | undefined>;
}

/** A ledger as plain as can be, for the real one to agree with: named cells, and a stack of the changes in force. */
export class SimpleLedger {
  private readonly cells = new Map<string, Value>();
  private standing: SimpleChange[] = [];
  private readonly known = new Map<string, SimpleChange>();

  /** In the order in which they were first written. */
  filled<T>(prefix: string): [string, T][] {
    return [...this.cells].flatMap(([name, value]): [string, T][] =>
      name.startsWith(prefix) && value ? [[name.slice(prefix.length), value as T]] : [],
    );
  }

  write(id: string, values: [string, Value][]): void {
    const cells: SimpleChange['cells'] = new Map(values.map(([name, value]) => [name, [this.cells.get(name), value]]));
    const change = { id, cells, builtOn: new Map(values.map(([name]) => [name, this.writerOf(name)])) };
    this.known.set(id, change);
    this.apply(change, 1);
  }

  get lastId(): string | undefined {
    return this.standing.at(-1)?.id;
  }

  canUndo(id: string): boolean {
    return [...this.known.get(id)!.cells.keys()].every((name) => this.writerOf(name)?.id === id);
  }

  canRedo(id: string): boolean {
    return [...this.known.get(id)!.builtOn].every(([name, writer]) => this.writerOf(name) === writer);
  }

  undo(id: string): void {
    this.apply(this.known.get(id)!, 0);
  }

  redo(id: string): void {
    this.apply(this.known.get(id)!, 1);
  }

  private apply(change: SimpleChange, side: 0 | 1): void {
    for (const [name, values] of change.cells) this.cells.set(name, values[side]);
    this.standing = side ? [...this.standing, change] : this.standing.filter((other) => other !== change);
  }

  private writerOf(name: string): SimpleChange | undefined {
    return this.standing.findLast(({ cells }) => cells.has(name));
  }
}
