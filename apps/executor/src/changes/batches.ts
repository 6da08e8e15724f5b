import { Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { repeat } from '#platform';
import { type Call, Injectable, InjectModel, inLanguage, type Model, Schema, StageAgain, type Types } from '#toolkit';
import { ITEM, type StoredItem } from '../items/item.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { limitReached } from '../wording/refusals.js';
import { Batch } from './batch.js';
import { ChangeLog } from './change-log.js';

export const STAGING = 'Staging';

/** Each query of entries carries the ids of the published batches. This is one a day for 27 years. */
const MOST_BATCHES = 10_000;
/** Well past the time limit of any tool that stages. */
const ABANDONED_AFTER_MS = 3600_000;
const SWEEP_MS = 600_000;

/** A batch that is not published yet. Whoever takes this record first, to publish or to discard, decides its fate. */
interface Staging {
  _id: Types.ObjectId;
  userId: string;
  callKey: string;
  startedAt: Date;
  discarded: boolean;
}

export const stagingSchema = new Schema<Staging>(
  { userId: String, callKey: String, startedAt: Date, discarded: Boolean },
  { versionKey: false },
);

/** Changes to many entries: staged at leisure, then published or undone by one small write to the ledger. */
@Injectable()
export class Batches implements OnApplicationBootstrap, OnModuleDestroy {
  private sweeper?: ReturnType<typeof repeat>;

  constructor(
    @InjectModel(STAGING) private readonly stagings: Model<Staging>,
    @InjectModel(ITEM) private readonly items: Model<StoredItem>,
    private readonly ledgers: Ledgers,
    private readonly changeLog: ChangeLog,
  ) {}

  onApplicationBootstrap(): void {
    const sweep = (): Promise<void> => this.sweep(new Date(Date.now() - ABANDONED_AFTER_MS));
    this.sweeper = repeat(SWEEP_MS, sweep, (error) => new Logger(Batches.name).warn(error));
  }

  async onModuleDestroy(): Promise<void> {
    await this.sweeper?.stop();
  }

  /** For a `@Stage` method. Each delivery of a call fills a batch of its own, so two at once never mix their rows. */
  async stage<Report>(call: Call, fill: (batch: Batch) => Promise<Report>): Promise<{ batch: Batch; report: Report }> {
    const batch = new Batch(await this.ledgers.read(call), this.items, call.signal);
    const { userId, key: callKey } = call;
    await this.stagings.create({ _id: batch.id, userId, callKey, startedAt: new Date(), discarded: false });
    try {
      const report = await fill(batch);
      // The user may have been erased meanwhile, and then no record is left for the sweep to find these rows by.
      if (!(await this.stagings.exists({ _id: batch.id }))) throw overtaken(call);
      return { batch, report };
    } catch (error) {
      await this.removeRows(batch.id);
      throw error;
    }
  }

  /** For the tool itself. Where the ledger has moved under the batch, the toolkit stages it again. */
  async publish(batch: Batch, call: Call, kind: 'import' | 'move', label: string): Promise<string> {
    const ledger = await this.ledgers.lock(call);
    if (ledger.batches.length >= MOST_BATCHES) {
      throw limitReached(
        call.locale,
        `一个账本最多保留 ${MOST_BATCHES} 次导入和批量修改。`,
        `A ledger holds at most ${MOST_BATCHES} imports and moves.`,
      );
    }
    const { deletedCount } = await this.stagings.deleteOne({ _id: batch.id, discarded: false });
    if (!deletedCount || (await this.isStale(ledger, batch.id, batch.ledger.seq))) throw overtaken(call);
    for (const record of batch.ledger.categories.records) {
      if (!ledger.categories.recordOf(record.key)) ledger.categories.put(record.key, record);
    }
    if (batch.count > 0) ledger.setPublished(batch.id, true);
    return this.changeLog.record(ledger, call, { _id: batch.id, kind, batch: { count: batch.count, label } });
  }

  /** Whether anything since change number `seq` has touched what an unpublished batch was built on. */
  async isStale(ledger: Ledger, batchId: Types.ObjectId, seq: number): Promise<boolean> {
    const wide = { seq: { $gt: seq }, $or: [{ batch: { $exists: true } }, { category: { $exists: true } }] };
    if (await this.changeLog.logged(ledger, wide)) return true;
    const itemIds = await this.changeLog.itemsChangedSince(ledger, seq);
    return Boolean(await this.items.exists({ itemId: { $in: itemIds }, replacedIn: batchId }).hint({ itemId: 1 }));
  }

  /** A standing change to one of a published batch's entries, which undoing the batch would lose. */
  async laterChange(ledger: Ledger, batchId: Types.ObjectId): Promise<Types.ObjectId | null> {
    const touched = await this.items
      .findOne({ batchId, $or: [{ changeId: { $ne: batchId } }, { replacedIn: { $in: [...ledger.batches] } }] })
      .hint({ batchId: 1 })
      .lean();
    if (!touched) return null;
    return ledger.batches.find((id) => touched.replacedIn?.some((other) => other.equals(id))) ?? touched.changeId;
  }

  /** Removes what killed, refused and overtaken calls had staged. */
  async sweep(startedBefore: Date): Promise<void> {
    await this.stagings.updateMany({ startedAt: { $lt: startedBefore } }, { $set: { discarded: true } });
    for (const { _id } of await this.stagings.find({ discarded: true }).lean()) {
      await this.removeRows(_id);
      await this.stagings.deleteOne({ _id });
    }
  }

  private async removeRows(batchId: Types.ObjectId): Promise<void> {
    await this.items.deleteMany({ batchId });
    await this.items.updateMany({ replacedIn: batchId }, { $pull: { replacedIn: batchId } });
  }
}

const overtaken = ({ locale }: Call): StageAgain =>
  new StageAgain(
    inLanguage(
      locale,
      '账本同时有其他改动，这次没有执行，请重试。',
      'The ledger kept changing meanwhile, so this was not done. Try again.',
    ),
  );
