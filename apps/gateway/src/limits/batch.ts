import type { Usage } from '../model/index.js';

/** Sums tokens in memory, in one row for each set of the row's other fields, until they are flushed. */
export class Batch<Row extends Usage> {
  private unsaved = new Map<string, Row>();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(private readonly save: (rows: Row[]) => Promise<unknown>) {}

  add(whose: Omit<Row, keyof Usage>, usage: Usage): void {
    const key = JSON.stringify(whose);
    const held = this.unsaved.get(key);
    this.unsaved.set(key, {
      ...whose,
      promptTokens: (held?.promptTokens ?? 0) + usage.promptTokens,
      cachedTokens: (held?.cachedTokens ?? 0) + (usage.cachedTokens ?? 0),
      completionTokens: (held?.completionTokens ?? 0) + usage.completionTokens,
    } as Row);
  }

  /** Resolves once all that was added before it is stored. */
  flush(): Promise<void> {
    const saved = this.saving.then(() => this.saveHeld());
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async saveHeld(): Promise<void> {
    const rows = [...this.unsaved.values()];
    if (rows.length === 0) return;
    this.unsaved = new Map();
    try {
      await this.save(rows);
    } catch (error) {
      // Some of the batch may have been saved. For a cap, counting twice is safer than not counting.
      for (const { promptTokens, cachedTokens, completionTokens, ...whose } of rows)
        this.add(whose as Omit<Row, keyof Usage>, { promptTokens, cachedTokens, completionTokens });
      throw error;
    }
  }
}
