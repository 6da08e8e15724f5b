import mongoose, { type mongo } from 'mongoose';
import { isOutage, within } from '#platform';

/** With fewer writes under way than this, a new one goes at once. So a quiet gateway never waits to fill a group. */
const MAX_UNDER_WAY = 2;
const MAX_GROUP = 64;
/** A write on a connection that has silently died may hang for minutes. Others wait behind it only this long. */
const MAX_HOLD_UP_MS = 200;

export interface Write<Doc extends mongo.Document> {
  /** The write as part of a bulk write. It must end in an error wherever `alone` would not give true. */
  inGroup: mongo.AnyBulkWriteOperation<Doc>;
  alone: () => Promise<boolean>;
}

interface Waiting<Doc extends mongo.Document> extends Write<Doc> {
  settle: (outcome: boolean | Promise<boolean>) => void;
}

/**
 * Group commit: writes that arrive while others are under way go to MongoDB together, and share one round trip and one
 * flush of its journal. Each caller still waits until its own write is durable, and gets its own outcome.
 */
export class GroupWriter<Doc extends mongo.Document> {
  private readonly waiting: Waiting<Doc>[] = [];
  private underWay = 0;

  constructor(private readonly collection: mongo.Collection<Doc>) {}

  write(write: Write<Doc>): Promise<boolean> {
    return new Promise((settle) => {
      this.waiting.push({ ...write, settle });
      if (this.underWay < MAX_UNDER_WAY) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.underWay++;
    while (this.waiting.length > 0) {
      const group = this.waiting.splice(0, MAX_GROUP);
      const outcomes = group.length === 1 ? [group[0]!.alone()] : this.together(group);
      for (const [index, outcome] of outcomes.entries()) group[index]!.settle(outcome);
      await within(MAX_HOLD_UP_MS, Promise.allSettled(outcomes));
    }
    this.underWay--;
  }

  /** A write that the group refused is made again alone, which gives its own answer or error. */
  private together(group: Write<Doc>[]): Promise<boolean>[] {
    const operations = group.map(({ inGroup }) => inGroup);
    const refused = this.collection.bulkWrite(operations, { ordered: false }).then(
      (): number[] => [],
      (error: unknown) => refusedBy(error) ?? [...group.keys()],
    );
    return group.map(async ({ alone }, index) => !(await refused).includes(index) || alone());
  }
}

/** The places of the writes that failed. Null where the driver refused them all, as it does if one is too large. */
function refusedBy(error: unknown): number[] | null {
  if (isOutage(error)) throw error;
  if (!(error instanceof mongoose.mongo.MongoBulkWriteError)) return null;
  if (error.result.getWriteConcernError()) throw error;
  const places = [error.writeErrors].flat().map(({ index }) => index);
  return places.length > 0 ? places : null;
}
