import { type Connection, type Model, Schema } from 'mongoose';
import { OUTCOME_LIFETIME_MS } from '#contracts';
import type { DeliveryState, OutboxMessage, Outbox } from './outbox.js';

type OutboxMessageDocument = Omit<OutboxMessage, 'key'> & DeliveryState & { _id: string; tries: number };

const schema = new Schema<OutboxMessageDocument>(
  {
    _id: String,
    sender: String,
    userId: { type: String, index: true },
    payload: String,
    createdAt: { type: Date, expires: OUTCOME_LIFETIME_MS / 1000 },
    status: String,
    tries: Number,
    dueAt: Date,
  },
  { collection: 'tallyline_outbox', versionKey: false },
).index({ status: 1, dueAt: 1 });

export class MongoOutbox implements Outbox {
  private readonly messages: Model<OutboxMessageDocument>;

  constructor(connection: Connection) {
    this.messages = connection.model('TallylineOutboxMessage', schema);
  }

  async add({ key, ...message }: OutboxMessage): Promise<void> {
    await this.messages.create({ ...message, _id: key, status: 'waiting', tries: 0, dueAt: message.createdAt });
  }

  async takeDue(senders: string[], now: Date, until: Date): Promise<(OutboxMessage & { tries: number }) | null> {
    const due = await this.messages.findOneAndUpdate(
      { status: 'waiting', dueAt: { $lte: now }, sender: { $in: senders } },
      { dueAt: until, $inc: { tries: 1 } },
      { sort: { dueAt: 1 }, returnDocument: 'after', lean: true },
    );
    return due && { ...due, key: due._id };
  }

  async record(key: string, state: DeliveryState): Promise<void> {
    await this.messages.updateOne({ _id: key, status: 'waiting' }, state);
  }

  async erase(userId: string): Promise<void> {
    await this.messages.deleteMany({ userId });
  }
}
