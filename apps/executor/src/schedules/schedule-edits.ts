import type { EditScheduleArgs, Recurrence, ScheduleEnd } from '#ledger/api';
import { type Call, Types } from '#toolkit';
import { changedContent, isSplit, newContent } from '../calls/content-of.js';
import { required } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import { sameName } from '../core/book/names.js';
import { defined } from '../core/book/part.js';
import { addDays, dayIn, serverDay } from '../wording/period.js';
import { brief, listed } from '../wording/phrases.js';
import { conflict, invalid, notFound } from '../wording/refusals.js';
import { withRange } from './recurrence.js';
import { recordedDays, type ScheduleState, type ScheduleValue } from './schedule.js';

export function newSchedule(args: EditScheduleArgs, book: Book, call: Call): ScheduleValue {
  const { locale } = book;
  const { start = serverDay(call), interval = 1, count, until } = args;
  const value = {
    id: new Types.ObjectId().toHexString(),
    content: defined(newContent({ ...args, amount: amountOf(args, locale) }, book, call.currency)),
    rule: defined({ every: required('every', args.every, locale), start, interval, count, until }),
    instalments: args.total !== undefined,
    author: book.me,
    timeZone: call.timeZone,
    stopped: false,
  };
  return checked(value, locale);
}

/** It holds for occurrences that are not recorded yet. */
export function changedSchedule(state: ScheduleState, args: EditScheduleArgs, book: Book, call: Call): ScheduleValue {
  const [old, recorded] = [state.value, recordedDays(state)];
  const { locale } = book;
  const { every, start, interval, clear = [] } = args;
  const kept = <End extends ScheduleEnd>(end: End): Recurrence[End] =>
    clear.includes(end) ? undefined : old.rule[end];
  const { count = kept('count'), until = kept('until') } = args;
  const ofContent = clear.filter((field) => field !== 'count' && field !== 'until');
  const amount = amountOf(args, locale);
  const value = {
    ...old,
    content: defined(changedContent(old.content, { ...args, amount, clear: ofContent }, book)),
    rule: defined({ ...old.rule, ...defined({ every, start, interval }), count, until }) as Recurrence,
    instalments: amount === undefined ? old.instalments : args.total !== undefined,
    timeZone: old.author === book.me ? call.timeZone : old.timeZone,
  };
  const terms = ({ instalments, content, rule }: ScheduleValue): string =>
    [instalments, content.amountMinor, content.currency, rule.count].join();
  if (recorded.length > 0 && (old.instalments || value.instalments) && terms(old) !== terms(value)) {
    throw conflict(
      locale,
      '已经记过的期数不会再改，所以分期的金额和期数不能修改。请停止它，再为余下的部分新建一个。',
      'Some are recorded already, so instalments would no longer add up. Stop it, and add one for the rest.',
    );
  }
  const isNewPace = value.rule.every !== old.rule.every || value.rule.interval !== old.rule.interval;
  if (recorded.length === 0 || (!isNewPace && value.rule.start === old.rule.start)) return checked(value, locale);
  // New days must not record again the time that was recorded on the old ones.
  const last = isNewPace ? [recorded.at(-1)!, yesterdayOf(value, call)].sort()[1]! : recorded.at(-1)!;
  return checked({ ...value, closed: withRange(old.closed ?? [], [recorded[0]!, last]) }, locale);
}

/** It goes on from today. Where its author can no longer write, it becomes the caller's. */
export function resumedSchedule(state: ScheduleState, book: Book, call: Call): ScheduleValue {
  const { value: old } = state;
  const mayWrite = (book.members.roles.get(old.author)?.role ?? 'viewer') !== 'viewer';
  const value = { ...old, stopped: false, ...(!mayWrite && { author: book.me, timeZone: call.timeZone }) };
  const since = recordedDays(state).at(-1) ?? old.rule.start;
  return { ...value, closed: withRange(old.closed ?? [], [since, yesterdayOf(value, call)]) };
}

/** In the schedule's own zone, whoever changes it, and by the server's clock. */
export const todayOf = ({ timeZone }: ScheduleValue, { receivedAt }: Call): string => dayIn(timeZone, receivedAt);

const yesterdayOf = (value: ScheduleValue, call: Call): string => addDays(todayOf(value, call), -1);

/** By its id, or else by its title. Of several with that title, those that `isLikely` come first. */
export function scheduleNamed(
  word: string,
  all: ScheduleState[],
  isLikely: (state: ScheduleState) => boolean,
  locale: string,
): ScheduleState {
  const titled = all.filter(({ value }) => sameName(value.content.title, word));
  const found =
    [all.filter(({ value }) => value.id === word), titled.filter(isLikely), titled].find(({ length }) => length > 0) ??
    [];
  if (found.length === 1) return found[0]!;
  const choices = (found.length > 0 ? found : all.filter(isLikely)).map(({ value }) => ({
    id: value.id,
    title: value.content.title,
  }));
  const titles = listed(
    locale,
    choices.map(({ title }) => brief(title)),
  );
  throw (found.length > 0 ? invalid : notFound)(
    locale,
    `“${brief(word)}”（id）不能确定是哪个周期记账。${titles && `现有：${titles}。`}`,
    `"${brief(word)}" (id) is not exactly one schedule.${titles && ` There are: ${titles}.`}`,
    { choices },
  );
}

function amountOf({ amount, total }: EditScheduleArgs, locale: string): number | undefined {
  if (amount === undefined || total === undefined) return amount ?? total;
  throw invalid(locale, 'amount 和 total 只能给一个。', 'Give either amount or total, not both.');
}

function checked(value: ScheduleValue, locale: string): ScheduleValue {
  const { content, rule, instalments } = value;
  if (rule.until && rule.until < rule.start)
    throw invalid(locale, 'until 不能早于 start。', 'until must not be before start.');
  if (!instalments) return value;
  if (!rule.count || rule.until) {
    throw invalid(locale, '分期（total）需要 count，不用 until。', 'total needs count, and takes no until.');
  }
  if (content.amountMinor < rule.count) {
    throw invalid(locale, 'total 太小，分不成这么多期。', 'total is too small for so many instalments.');
  }
  if (!isSplit(content) && content.lines.every(({ charged }) => !charged)) return value;
  throw invalid(
    locale,
    '分期（total）不能带 splits、accountAmount 或 toAmount。请改用每期的 amount。',
    'total takes no splits, accountAmount or toAmount. Give the amount of each instead.',
  );
}
