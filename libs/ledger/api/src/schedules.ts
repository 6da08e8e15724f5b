import type { Author, InBook, Written } from './common.js';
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
  /** Null once it has ended or been stopped. */
  next: string | null;
  /** How many occurrences it has recorded so far. */
  recorded: number;
  stopped: boolean;
  author: Author;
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
