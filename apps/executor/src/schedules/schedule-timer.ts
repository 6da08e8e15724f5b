import { Every, Injectable, Logger, type Tick, Types } from '#toolkit';
import { Book } from '../core/book/book.js';
import { Books } from '../core/book/books.js';
import { ChangeLog } from '../core/change/change-log.js';
import { recording } from '../core/change/entry-effects.js';
import { Reconciler } from '../matching/reconciler.js';
import { Occurrences } from './occurrences.js';
import { archivedAccountOf, recordedDays, stateOf } from './schedule.js';
import { type ScheduleId, Schedules } from './schedules.js';

const CHECK_MS = 2000;
/** After so many, a check ends with its round, so that the next one sees what has fallen due meanwhile. */
const MAX_PER_CHECK = 100;

/** Records occurrences as they fall due, each as a change of its own, so that one can be undone or deleted alone. */
@Injectable()
export class ScheduleTimer {
  constructor(
    private readonly schedules: Schedules,
    private readonly occurrences: Occurrences,
    private readonly books: Books,
    private readonly changeLog: ChangeLog,
    private readonly reconciler: Reconciler,
  ) {}

  /** Each round records one occurrence for each book, so that one book's backlog holds up no other. */
  @Every(CHECK_MS)
  async recordDue({ now, signal, transaction }: Tick): Promise<void> {
    for (let recorded = 0, before = -1; recorded > before && recorded < MAX_PER_CHECK;) {
      before = recorded;
      for (const schedule of await this.schedules.firstDue(now)) {
        if (signal.aborted) return;
        try {
          await transaction(() => this.recordNext(schedule, now));
          recorded++;
        } catch (error) {
          // One book's fault must not hold up the others' schedules.
          new Logger(ScheduleTimer.name).warn(error);
        }
      }
    }
  }

  private async recordNext({ bookId, key }: ScheduleId, now: Date): Promise<void> {
    const schedule = await this.schedules.findDue({ bookId, key }, now);
    if (!schedule) return;
    const { value, timed, next: date } = schedule;
    if (!date) return this.schedules.save(bookId, schedule);
    const stored = await this.books.stored(bookId);
    const userId = stored?.people.find((person) => person.key === value.author)?.id;
    const book = stored && userId ? new Book(stored, { userId, locale: 'en' }) : undefined;
    // An undo or a merge may have left a schedule running whose author has gone, or whose account is archived.
    if (!book?.role || book.role === 'viewer' || archivedAccountOf(value, book))
      return this.schedules.save(bookId, stateOf({ ...value, stopped: true }, timed));

    const {
      occurrences: [due],
      isPaidOff = false,
    } = await this.occurrences.on([date], value, recordedDays(schedule).length, book);
    await this.schedules.save(bookId, stateOf({ ...value, stopped: isPaidOff }, due ? [...timed, date] : timed, date));
    if (!due) return;
    const id = new Types.ObjectId();
    book.admit(due.facts.lines);
    const effects = await this.reconciler.record(book, [recording(due.facts, id, { scheduleId: key })], id);
    await this.changeLog.commit(book, { caller: 'schedule', runId: '' }, { _id: id, kind: 'create', effects });
  }
}
