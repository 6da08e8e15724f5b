import { Injectable, InjectModel, type Model, Schema, type Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { EffectKinds, type Needed, type Obstacle } from '../core/change/effect-kind.js';
import { Records, recordSchema, type StoredRecord } from '../core/change/records.js';
import { addDays } from '../wording/period.js';
import { calendarPeriodOf, pending, startOfDay } from './recurrence.js';
import { type ScheduleState, type ScheduleValue, stateOf } from './schedule.js';

export const SCHEDULE = 'Schedule';
export const SCHEDULE_EFFECT = 'schedule';

interface StoredSchedule extends StoredRecord<ScheduleValue | null>, Partial<Omit<ScheduleState, 'value'>> {
  /** When its next occurrence's day begins. Null where there is none. */
  dueAt: Date | null;
  /** What release 0.2 stored in place of `timed` and `next`: every day of the rule up to this one is recorded. */
  through?: string;
}

export type ScheduleId = Pick<StoredSchedule, 'bookId' | 'key'>;

export const scheduleSchema = recordSchema('schedules')
  .add({ timed: Schema.Types.Mixed, next: String, through: String, dueAt: Date })
  .index({ dueAt: 1 });

function timedOf({ timed, through = '' }: Partial<StoredSchedule>, { rule }: ScheduleValue): string[] {
  return (
    timed ??
    (through
      ? [...pending({ ...rule, until: [through, rule.until ?? through].sort()[0] }, { recorded: [], closed: [] })]
      : [])
  );
}

function read(stored: StoredSchedule): ScheduleState {
  const { value, timed, next = null, through } = stored;
  return timed
    ? { value: value!, timed, next }
    : stateOf(value!, timedOf(stored, value!), through && addDays(through, 1));
}

@Injectable()
export class Schedules extends Records<ScheduleValue> {
  constructor(
    @InjectModel(SCHEDULE) private readonly schedules: Model<StoredSchedule>,
    kinds: EffectKinds,
  ) {
    super(SCHEDULE_EFFECT, schedules as unknown as Model<StoredRecord>, kinds);
  }

  /** Oldest first. */
  async inBook({ id: bookId }: Book): Promise<ScheduleState[]> {
    return (
      await this.schedules
        .find({ bookId, value: { $ne: null } })
        .sort({ key: 1 })
        .lean()
    ).map(read);
  }

  override async count({ id: bookId }: Book): Promise<number> {
    return this.schedules.countDocuments({ bookId, value: { $ne: null } });
  }

  async findDue(id: ScheduleId, now: Date): Promise<ScheduleState | null> {
    const stored = await this.schedules.findOne({ ...id, dueAt: { $lte: now } }).lean();
    return stored && read(stored);
  }

  /** The longest due of each book. */
  async firstDue(now: Date): Promise<ScheduleId[]> {
    return this.schedules
      .aggregate<ScheduleId>()
      .match({ dueAt: { $lte: now } })
      .sort({ dueAt: 1 })
      .group({ _id: '$bookId', key: { $first: '$key' } })
      .project({ _id: false, bookId: '$_id', key: true });
  }

  /** The effects that stop the running schedules which pass a test. */
  async stopping(book: Book, isChosen: (value: ScheduleValue) => boolean): Promise<Effect<ScheduleValue>[]> {
    const running = (await this.inBook(book)).filter(({ value, next }) => next && isChosen(value));
    return running.map(({ value }) => ({
      kind: this.kind,
      key: value.id,
      before: value,
      after: { ...value, stopped: true },
    }));
  }

  /** Two transactions cannot both write this, which is what records each occurrence once. */
  async save(bookId: Types.ObjectId, { value, timed, next }: ScheduleState): Promise<void> {
    const dueAt = next ? startOfDay(next, value.timeZone) : null;
    const update = { $set: { value, timed, next, dueAt }, $unset: { through: true } };
    await this.schedules.updateOne({ bookId, key: value.id }, update, { upsert: true });
  }

  override async prepare(effect: Effect<ScheduleValue>, book: Book): Promise<Obstacle | undefined> {
    const { key, before, after } = effect;
    const obstacle = await super.prepare(effect, book);
    if (obstacle || !after) return obstacle;
    // A redo must not bring back an occurrence that has since been recorded as it fell due.
    const periodOf = (date: string): string => calendarPeriodOf(date, after.rule.every);
    const [had, taken] = [
      new Set((before ?? after).caughtUp),
      new Set((await this.timed(book, key, after)).map(periodOf)),
    ];
    if (after.caughtUp?.some((date) => !had.has(date) && taken.has(periodOf(date)))) return {};
    book.admit(after.content.lines);
    return undefined;
  }

  /** A removed or undone schedule keeps its document, so that it comes back knowing what has been recorded. */
  override async store(effects: Effect<ScheduleValue>[], book: Book): Promise<void> {
    for (const { key, before, after } of effects) {
      if (after) await this.save(book.id, stateOf(after, await this.timed(book, key, before ?? after)));
      else await this.schedules.updateOne({ bookId: book.id, key }, { $set: { value: null, next: null, dueAt: null } });
    }
  }

  private async timed({ id: bookId }: Book, key: string, value: ScheduleValue): Promise<string[]> {
    return timedOf((await this.schedules.findOne({ bookId, key }).lean()) ?? {}, value);
  }

  async dependant({ kind, keys }: Needed, { id: bookId }: Book, exceptKeys: string[]): Promise<Obstacle | undefined> {
    const naming = { [`value.content.lines.${kind}`]: { $in: keys } };
    return (await this.schedules.exists({ bookId, ...naming, dueAt: { $ne: null }, key: { $nin: exceptKeys } }))
      ? {}
      : undefined;
  }
}
