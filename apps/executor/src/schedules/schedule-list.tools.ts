import type { ListSchedulesArgs, RecurringCharge, Schedule, ScheduleList } from '#ledger/api';
import { formatMoney, toMinor } from '#ledger/money';
import { type Call, Describe, inLanguage, IsBoolean, IsOptional, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { addDays, serverDay } from '../wording/period.js';
import { brief, dayInWords, labelled, listed, semicolons, sentences } from '../wording/phrases.js';
import { Occurrences } from './occurrences.js';
import { type Charge, chargeView, DAYS_SEARCHED, recurringAmong } from './recurring-charges.js';
import { paceInWords, scheduleInWords, type ScheduleState, scheduleView } from './schedule.js';
import { Schedules } from './schedules.js';

const NAMED = 10;
const NEVER = '9999';
/** The newest are searched. A household has about 4,000 in a year. */
const MAX_CHARGES = 20_000;
const MAX_SUGGESTIONS = 50;

export class ListSchedules extends BookArgument implements ListSchedulesArgs {
  @Describe('Also find subscriptions and other recurring charges that have no schedule.')
  @IsOptional()
  @IsBoolean()
  suggest?: boolean;
}

@Tools()
export class ScheduleListTools {
  constructor(
    private readonly access: BookAccess,
    private readonly schedules: Schedules,
    private readonly occurrences: Occurrences,
    private readonly entries: Entries,
  ) {}

  @Tool({
    name: 'list_schedules',
    description: 'Lists repeating entries and instalments, and what is due next.',
    effect: 'read',
  })
  async list(args: ListSchedules, call: Call): Promise<ScheduleList> {
    const { locale } = call;
    return this.access[args.suggest ? 'scan' : 'read'](args, call, async (book) => {
      const all = (await this.schedules.inBook(book)).sort((a, b) => (a.next ?? NEVER).localeCompare(b.next ?? NEVER));
      const running = all.filter(({ next }) => next);
      const named = running
        .slice(0, NAMED)
        .map((state) => labelled(locale, dayInWords(state.next!, call), scheduleInWords(state.value, book, call)));
      const words = semicolons(locale, [...named, running.length > NAMED && '…']);
      const schedules: Schedule[] = [];
      for (const state of all)
        schedules.push(scheduleView(state, book, await this.occurrences.nextRepayment(state, book)));
      const suggestions = args.suggest ? await this.suggestions(running, book, serverDay(call)) : undefined;
      return {
        message: sentences(
          locale,
          words || inLanguage(locale, '没有进行中的周期记账', 'No schedule is running'),
          suggestions && suggestionsInWords(suggestions, locale),
        ),
        schedules,
        suggestions,
      };
    });
  }

  private async suggestions(running: ScheduleState[], book: Book, today: string): Promise<RecurringCharge[]> {
    const charges: Charge[] = [];
    const date = { $gte: addDays(today, -DAYS_SEARCHED), $lte: today };
    const query = { ...visibleIn(book), date, type: 'expense' as const, scheduleId: { $exists: false } };
    for await (const charge of this.entries.stream(query)) if (charges.push(charge) === MAX_CHARGES) break;
    const schedules = running.map(({ value }) => value);
    return recurringAmong(charges, schedules, today)
      .slice(0, MAX_SUGGESTIONS)
      .map((series) => chargeView(series, book));
  }
}

function suggestionsInWords(charges: RecurringCharge[], locale: string): string {
  if (charges.length === 0) return inLanguage(locale, '没有发现其他定期扣款', 'No other charge was found to recur');
  const named = charges.map((charge) => {
    const { title, amount, currency } = charge;
    return `${brief(title)} ${formatMoney(toMinor(amount, currency), currency, locale)} ${paceInWords(charge, locale)}`;
  });
  const label = inLanguage(locale, '像是定期扣款，还没有设周期记账', 'These recur, and have no schedule');
  return labelled(locale, label, listed(locale, named, NAMED));
}
