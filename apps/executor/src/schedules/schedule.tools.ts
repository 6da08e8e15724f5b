import { isDeepStrictEqual } from 'node:util';
import type { ResultOf, ScheduleResult } from '#ledger/api';
import { type Call, inLanguage, Tool, Tools, Types } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { BookArgument, refuseOthers, required } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { recording } from '../core/change/entry-effects.js';
import { dayInWords, entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';
import { bookIsFull, limitReached, nothingToChange } from '../wording/refusals.js';
import { type Occurrence, occurrences } from './recurrence.js';
import { EditSchedule } from './schedule-arguments.js';
import { changedSchedule, newSchedule, scheduleNamed, settledThrough } from './schedule-edits.js';
import {
  contentAt,
  nextOf,
  scheduleInWords,
  type ScheduleState,
  type ScheduleValue,
  scheduleView,
} from './schedule.js';
import { SCHEDULE_EFFECT, Schedules } from './schedules.js';

const MAX_SCHEDULES = 1000;
/** They are recorded in one transaction. More is nearly always a mistyped start. */
const MAX_PAST_OCCURRENCES = 1000;
const SCHEDULES_NAMED = 10;

const DONE: Record<EditSchedule['action'], [string, string]> = {
  add: ['已设好周期记账', 'Scheduled'],
  update: ['周期记账已改为', 'Changed the schedule to'],
  stop: ['已停止', 'Stopped'],
};

@Tools()
export class ScheduleTools {
  constructor(
    private readonly access: BookAccess,
    private readonly schedules: Schedules,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'edit_schedule',
    description:
      'Adds, updates or stops a repeating entry (每月房租) or instalments (分期). It records each one itself.',
    effect: 'write',
  })
  async edit(args: EditSchedule, call: Call): Promise<ScheduleResult> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const { old, value } = await this.apply(args, book, call);
      const through = old && settledThrough(old, value, call.today);
      const due = dueBy({ value, through }, call);
      const state = { value, through: due.at(-1)?.date ?? through };

      // What is due already is part of this change, so that undoing a mistaken schedule takes all of it back.
      const _id = new Types.ObjectId();
      const entries = due.map(({ index, date }) =>
        recording({ ...contentAt(value, index), date }, _id, { entryId: new Types.ObjectId(), scheduleId: value.id }),
      );
      const own = { kind: SCHEDULE_EFFECT, key: value.id, before: old?.value ?? null, after: value };
      await this.schedules.save(book.id, value.id, value, state.through);
      const changeId = await this.changeLog.commit(book, call, {
        _id,
        kind: `${args.action}_schedule`,
        effects: [own, ...entries],
      });

      const [latest, recorded] = [entries.at(-1), entriesInWords(due.length, locale)];
      return {
        message: sentences(
          locale,
          labelled(locale, inLanguage(locale, ...DONE[args.action]), scheduleInWords(value, book, call)),
          due.length > 0 && inLanguage(locale, `已记下到期的 ${recorded}`, `Recorded ${recorded} already due`),
          nextInWords(state, call),
          book.categories.hasNew && inLanguage(locale, '这是新建的分类', 'That is a new category'),
        ),
        changeId,
        schedule: scheduleView(state, book),
        recorded: due.length,
        item:
          latest &&
          itemOf({ ...latest.after!, ...latest.born, entryId: new Types.ObjectId(latest.key), author: book.me }, book),
      };
    });
  }

  @Tool({
    name: 'list_schedules',
    description: 'Lists repeating entries and instalments, and what is due next.',
    effect: 'read',
  })
  async list(args: BookArgument, call: Call): Promise<ResultOf<'list_schedules'>> {
    const { locale } = call;
    return this.access.read(args, call, async (book) => {
      const all = (await this.schedules.inBook(book)).sort(
        (a, b) => Number(a.dueAt ?? NEVER) - Number(b.dueAt ?? NEVER),
      );
      const running = all.filter(({ dueAt }) => dueAt);
      const named = running
        .slice(0, SCHEDULES_NAMED)
        .map((state) =>
          labelled(locale, dayInWords(nextOf(state)!.date, call), scheduleInWords(state.value, book, call)),
        );
      const words = semicolons(locale, [...named, running.length > SCHEDULES_NAMED && '…']);
      return {
        message: sentences(locale, words || inLanguage(locale, '没有进行中的周期记账', 'No schedule is running')),
        schedules: all.map((state) => scheduleView(state, book)),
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
    const old = scheduleNamed(required('id', args.id ?? args.title, locale), await this.schedules.inBook(book), locale);
    if (args.action === 'stop') refuseOthers(args, ['id', 'title'], 'stop', locale);
    if (old.value.stopped) throw nothingToChange(locale, '这个周期记账已经停止了。', 'That schedule has been stopped.');
    const value = args.action === 'stop' ? { ...old.value, stopped: true } : changedSchedule(old, args, book, call);
    if (!isDeepStrictEqual(value, old.value)) return { old, value };
    throw nothingToChange(locale, '这个周期记账已经是这样了。', 'That schedule is like that already.');
  }
}

const NEVER = Number.MAX_SAFE_INTEGER;

function dueBy({ value, through }: ScheduleState, { today, locale, timeZone }: Call): Occurrence[] {
  const due: Occurrence[] = [];
  // Another zone's day may not have begun, so that is left to the timer.
  if (value.stopped || value.timeZone !== timeZone) return due;
  for (const occurrence of occurrences(value.rule, through)) {
    if (occurrence.date > today) break;
    if (due.push(occurrence) <= MAX_PAST_OCCURRENCES) continue;
    throw limitReached(
      locale,
      `从 start 算起已有 ${MAX_PAST_OCCURRENCES} 次以上到期，请把 start 改晚一些。`,
      `Over ${MAX_PAST_OCCURRENCES} occurrences would be due already. Give a later start.`,
    );
  }
  return due;
}

function nextInWords(state: ScheduleState, call: Call): string | undefined {
  const next = nextOf(state);
  const day = next && dayInWords(next.date, call);
  return day && inLanguage(call.locale, `下一次是${day}`, `The next is on ${day}`);
}
