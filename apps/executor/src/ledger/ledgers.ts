import { type Call, Injectable, InjectModel, type Model } from '#toolkit';
import { Ledger, LEDGER, type StoredLedger } from './ledger.js';

@Injectable()
export class Ledgers {
  constructor(@InjectModel(LEDGER) private readonly model: Model<StoredLedger>) {}

  async read({ userId, locale }: Call): Promise<Ledger> {
    return new Ledger((await this.model.findOne({ userId }).lean()) ?? { userId, seq: 0 }, locale);
  }

  /**
   * The first step of every write that changes what exists. It takes the next change number, and since two
   * transactions cannot both do that, such writes happen one after another and never act on stale reads.
   */
  async lock({ userId, locale }: Call): Promise<Ledger> {
    const options = { upsert: true, returnDocument: 'after', setDefaultsOnInsert: false } as const;
    const stored = await this.model.findOneAndUpdate({ userId }, { $inc: { seq: 1 } }, options).lean();
    return new Ledger(stored!, locale);
  }

  async save({ userId, categories, budgets, batches }: Ledger): Promise<void> {
    await this.model.updateOne({ userId }, { $set: { categories: categories.records, budgets, batches } });
  }
}
