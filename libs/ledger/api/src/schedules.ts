import type { Author, InBook, Result, Written } from './common.js';
import type { ClearedField, Item, ItemContent, ItemFields } from './items.js';

export interface Recurrence {
  every: 'day' | 'week' | 'month' | 'year';
  start: string;
  /** 2 is every other one. */
  interval: number;
  count?: number;
  until?: string;
}

/** Its `amount` is that of the next occurrence. */
export interface Schedule extends ItemContent, Recurrence {
  id: string;
  /** What its instalments add up to. */
  total?: number;
  /** Where it pays off a loan that has a rate: the parts of its next payment. */
  repayment?: { interest: number; principal: number };
  /** Null once it has ended or been stopped. */
  next: string | null;
  /** How many occurrences it has recorded so far. */
  recorded: number;
  stopped: boolean;
  author: Author;
}

/** Spending that has come at a steady pace, and has no schedule. Its fields are those that `edit_schedule` adds one by. */
export interface RecurringCharge
  extends
    Pick<ItemContent, 'title' | 'category' | 'amount' | 'currency' | 'account' | 'accountAmount'>,
    Pick<Recurrence, 'every' | 'interval' | 'start'> {
  /** How often it has come in a row, and when last. `amount` is that one's, and `start` the day after it that is due. */
  seen: { times: number; last: string; varies: boolean };
}

export interface ListSchedulesArgs extends InBook {
  /** Also look for recurring charges. */
  suggest?: boolean;
}

export interface ScheduleList extends Result {
  schedules: Schedule[];
  /** With `suggest`. The costliest in a year is first. */
  suggestions?: RecurringCharge[];
}

/** Without both, a schedule never ends. */
export type ScheduleEnd = 'count' | 'until';

export interface EditScheduleArgs extends InBook, ItemFields, Partial<Recurrence> {
  action: 'add' | 'update' | 'stop' | 'resume' | 'remove';
  /** Except for `add`: the schedule's id, or else its title. */
  id?: string;
  /** In place of `amount`, for instalments. */
  total?: number;
  /** For `update`: fields to take off. */
  clear?: (ClearedField | ScheduleEnd)[];
}

export interface ScheduleResult extends Written {
  schedule: Schedule;
  /** How many occurrences were due already and are now recorded. */
  recorded: number;
  /** The latest of those. */
  item?: Item;
}
