import { isDeepStrictEqual } from 'node:util';
import type { ScheduleResult } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, inLanguage, Tool, Tools, Types } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { refuseOthers, required } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { recording } from '../core/change/entry-effects.js';
import { Reconciler } from '../matching/reconciler.js';
import { dayInWords, entriesInWords, labelled, sentences } from '../wording/phrases.js';
import { bookIsFull, conflict, limitReached, nothingToChange } from '../wording/refusals.js';
import { Occurrences } from './occurrences.js';
import type { Repayment } from './repayments.js';
import { EditSchedule } from './schedule-arguments.js';
import { changedSchedule, newSchedule, resumedSchedule, scheduleNamed, todayOf } from './schedule-edits.js';
import {
  archivedAccountOf,
  pendingDays,
  recordedDays,
  scheduleInWords,
  type ScheduleState,
  type ScheduleValue,
  scheduleView,
  stateOf,
} from './schedule.js';
import { SCHEDULE_EFFECT, Schedules } from './schedules.js';

const MAX_SCHEDULES = 1000;
/** They are recorded in one transaction. More is nearly always a mistyped start. */
const MAX_PAST_OCCURRENCES = 1000;

const DONE: Record<EditSchedule['action'], [string, string]> = {
  add: ['已设好周期记账', 'Scheduled'],
  update: ['周期记账已改为', 'Changed the schedule to'],
  stop: ['已停止', 'Stopped'],
  resume: ['已恢复', 'Resumed'],
  remove: ['已删除周期记账，记过的保留', 'Removed the schedule, and kept its entries'],
};

@Tools()
export class ScheduleTools {
  constructor(
    private readonly access: BookAccess,
    private readonly schedules: Schedules,
    private readonly occurrences: Occurrences,
    private readonly changeLog: ChangeLog,
    private readonly reconciler: Reconciler,
  ) {}

  @Tool({
    name: 'edit_schedule',
    description:
      'Adds, updates, stops, resumes or removes a repeating entry (每月房租) or instalments (分期). It records each one itself.',
    effect: 'write',
  })
  async edit(args: EditSchedule, call: Call): Promise<ScheduleResult> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const { old, value: edited } = await this.apply(args, book, call);
      const timed = old?.timed ?? [];
      const [days, earlier] = [dueDays({ value: edited, timed }, call), old ? recordedDays(old).length : 0];
      const { occurrences, isPaidOff } = await this.occurrences.on(days, edited, earlier, book);
      const due = days.slice(0, occurrences.length);
      const value: ScheduleValue = {
        ...edited,
        ...(due.length > 0 && { caughtUp: [...(edited.caughtUp ?? []), ...due] }),
        ...(isPaidOff && { stopped: true }),
      };
      const state = stateOf(value, timed);
      if (state.next || due.length > 0) checkUsable(value, book);

      // What is due already is part of this change, so that undoing a mistaken schedule takes all of it back.
      const _id = new Types.ObjectId();
      book.admit(occurrences.flatMap(({ facts }) => facts.lines));
      const entries = occurrences.map(({ facts }) =>
        recording(facts, _id, { entryId: new Types.ObjectId(), scheduleId: value.id }),
      );
      const after = args.action === 'remove' ? null : value;
      const own = { kind: SCHEDULE_EFFECT, key: value.id, before: old?.value ?? null, after };
      const changeId = await this.changeLog.commit(book, call, {
        _id,
        kind: `${args.action}_schedule`,
        effects: [own, ...(await this.reconciler.record(book, entries, _id))],
      });

      const repayment = await this.occurrences.nextRepayment(state, book);
      const [latest, recorded] = [entries.at(-1), entriesInWords(due.length, locale)];
      return {
        message: sentences(
          locale,
          labelled(locale, inLanguage(locale, ...DONE[args.action]), scheduleInWords(value, book, call)),
          due.length > 0 && inLanguage(locale, `已记下到期的 ${recorded}`, `Recorded ${recorded} already due`),
          args.action === 'resume' && missedInWords(old!, value, call),
          args.action === 'update' && progressInWords(state, locale),
          isPaidOff && inLanguage(locale, '贷款已还清，不再继续', 'The loan is paid off, so it has stopped'),
          nextInWords(state, repayment, call),
          book.categories.hasNew && inLanguage(locale, '这是新建的分类', 'That is a new category'),
        ),
        changeId,
        schedule: scheduleView(state, book, repayment),
        recorded: due.length,
        item:
          latest &&
          itemOf({ ...latest.after!, ...latest.born, entryId: new Types.ObjectId(latest.key), author: book.me }, book),
      };
    });
  }

  private async apply(
    args: EditSchedule,
    book: Book,
    call: Call,
  ): Promise<{ old?: ScheduleState; value: ScheduleValue }> {
    const { locale } = call;
    if (args.action === 'add') {
      if ((await this.schedules.count(book)) >= MAX_SCHEDULES)
        throw bookIsFull(locale, MAX_SCHEDULES, ['个周期记账', 'schedules']);
      return { value: newSchedule({ ...args, category: categoryFor(args, book, call) }, book, call) };
    }
    const { action } = args;
    const isLikely = ({ value, next }: ScheduleState): boolean => (action === 'resume' ? value.stopped : Boolean(next));
    const old = scheduleNamed(
      required('id', args.id ?? args.title, locale),
      await this.schedules.inBook(book),
      isLikely,
      locale,
    );
    if (action !== 'update') refuseOthers(args, ['id', 'title'], action, locale);
    const stopped = { ...old.value, stopped: true };
    if (action === 'remove') return { old, value: stopped };
    const edits = {
      update: () => changedSchedule(old, args, book, call),
      stop: () => stopped,
      resume: () => (old.value.stopped ? resumedSchedule(old, book, call) : old.value),
    };
    const value = edits[action]();
    if (!isDeepStrictEqual(value, old.value)) return { old, value };
    throw nothingToChange(locale, '这个周期记账已经是这样了。', 'That schedule is like that already.');
  }
}

function checkUsable(value: ScheduleValue, book: Book): void {
  book.admit(value.content.lines);
  const name = archivedAccountOf(value, book)?.name;
  if (!name) return;
  throw conflict(
    book.locale,
    `账户“${name}”已归档。请给这个周期记账换一个账户，或先恢复那个账户。`,
    `The account "${name}" is archived. Give the schedule another, or bring that one back first.`,
  );
}

function dueDays(state: Omit<ScheduleState, 'next'>, call: Call): string[] {
  const today = todayOf(state.value, call);
  const due: string[] = [];
  for (const date of pendingDays(state)) {
    if (date > today) break;
    if (due.push(date) <= MAX_PAST_OCCURRENCES) continue;
    throw limitReached(
      call.locale,
      `从 start 算起已有 ${MAX_PAST_OCCURRENCES} 次以上到期，请把 start 改晚一些。`,
      `Over ${MAX_PAST_OCCURRENCES} occurrences would be due already. Give a later start.`,
    );
  }
  return due;
}

function missedInWords({ value: old, timed }: ScheduleState, value: ScheduleValue, call: Call): string | false {
  const { next } = stateOf({ ...old, stopped: false }, timed);
  if (!next || next >= todayOf(value, call)) return false;
  const day = dayInWords(next, call);
  return inLanguage(
    call.locale,
    `${day}起、停止期间到期的不补记`,
    `What fell due while it was stopped, from ${day} on, is not recorded`,
  );
}

function progressInWords(state: ScheduleState, locale: string): string | false {
  const [done, { count }] = [recordedDays(state).length, state.value.rule];
  const ofAll = count ? `${done}/${count}` : String(done);
  return (
    done > 0 &&
    inLanguage(locale, `至今记了 ${ofAll} 次，记过的不变`, `${ofAll} recorded so far, and those stay as they are`)
  );
}

function nextInWords({ next, value }: ScheduleState, repayment: Repayment | undefined, call: Call): string | undefined {
  if (!next) return undefined;
  const { locale } = call;
  const day = inLanguage(locale, '下一次是', 'The next is on ') + dayInWords(next, call);
  if (!repayment) return day;
  const [interest, principal] = [repayment.interest, repayment.principal].map((minor) =>
    formatMoney(minor, value.content.currency, locale),
  );
  return labelled(
    locale,
    day,
    inLanguage(locale, `利息 ${interest}，本金 ${principal}`, `${interest} of interest and ${principal} of principal`),
  );
}
