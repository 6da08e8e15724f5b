import type { Recurrence, Schedule } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { inLanguage } from '#toolkit';
import { contentInWords, contentView } from '../calls/item-view.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { EntryContent } from '../core/entry/entry.js';
import { commas, dayInWords, type Reader } from '../wording/phrases.js';
import { type DayRange, instalment, pending } from './recurrence.js';
import type { Repayment } from './repayments.js';

/** All that a change to a schedule sets, and its undo sets back. */
export interface ScheduleValue {
  id: string;
  /** For instalments, its amount is their total. */
  content: EntryContent;
  rule: Recurrence;
  instalments: boolean;
  /** A key among the book's people. */
  author: string;
  timeZone: string;
  stopped: boolean;
  /** The days that changes to the schedule recorded, as due already. An undo takes them back with their entries. */
  caughtUp?: string[];
  closed?: DayRange[];
}

export interface ScheduleState {
  value: ScheduleValue;
  /** The days that were recorded as they fell due. No undo takes one off, so none is recorded twice. */
  timed: string[];
  /** The first that is still to be recorded. */
  next: string | null;
}

export const recordedDays = ({ value, timed }: Omit<ScheduleState, 'next'>): string[] =>
  [...(value.caughtUp ?? []), ...timed].sort();

export const pendingDays = (state: Omit<ScheduleState, 'next'>, first?: string): Iterable<string> =>
  state.value.stopped
    ? []
    : pending(state.value.rule, { recorded: recordedDays(state), closed: state.value.closed ?? [] }, first);

/** `first` spares the search where no earlier day can be pending. */
export function stateOf(value: ScheduleValue, timed: string[], first?: string): ScheduleState {
  const [next = null] = pendingDays({ value, timed }, first);
  return { value, timed, next };
}

/** The first archived account that it would record on. */
export const archivedAccountOf = ({ content }: ScheduleValue, { accounts }: Book): AccountRecord | undefined =>
  content.lines.flatMap(({ account }) => (account ? accounts.of(account) : [])).find(({ archived }) => archived);

/** `index` is how many were recorded before it. */
export function contentAt({ content, rule, instalments }: ScheduleValue, index: number): EntryContent {
  if (!instalments) return content;
  const amountMinor = instalment(content.amountMinor, rule.count!, index);
  const lines = content.lines.map((line) => ({ ...line, amountMinor: Math.sign(line.amountMinor) * amountMinor }));
  return { ...content, amountMinor, lines };
}

export function scheduleView(state: ScheduleState, book: Book, repayment?: Repayment): Schedule {
  const { id, content, rule, instalments, stopped, author } = state.value;
  const recorded = recordedDays(state).length;
  return {
    id,
    ...contentView(contentAt(state.value, state.next ? recorded : 0), book),
    ...rule,
    total: instalments ? toMajor(content.amountMinor, content.currency) : undefined,
    repayment: repayment && {
      interest: toMajor(repayment.interest, content.currency),
      principal: toMajor(repayment.principal, content.currency),
    },
    next: state.next,
    recorded,
    stopped,
    author: book.members.authorOf(author),
  };
}

const UNITS = { day: '天', week: '周', month: '个月', year: '年' };

export const paceInWords = ({ every, interval }: Pick<Recurrence, 'every' | 'interval'>, locale: string): string =>
  interval === 1
    ? inLanguage(locale, `每${UNITS[every].at(-1)}`, `every ${every}`)
    : inLanguage(locale, `每 ${interval} ${UNITS[every]}`, `every ${interval} ${every}s`);

export function scheduleInWords({ content, rule, instalments }: ScheduleValue, book: Book, reader: Reader): string {
  const { locale } = reader;
  const { count, start, until } = rule;
  const say = (chinese: string, english: string): string => inLanguage(locale, chinese, english);
  const [first, last] = [start, until].map((date) => date && dayInWords(date, reader));
  const often = paceInWords(rule, locale);
  const times = instalments
    ? say(`分 ${count} 期`, `in ${count} instalments`)
    : say(`共 ${count} 次`, `${count} times`);
  const when = commas(locale, [
    say(`${first}起${often}`, `${often} from ${first}`),
    Boolean(count) && times,
    last && say(`到${last}`, `until ${last}`),
  ]);
  return contentInWords(content, book, when);
}
