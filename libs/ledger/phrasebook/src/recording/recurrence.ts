// The forms that make an entry come round again: 每月1号, "every Friday", 分12期.
import { DateTime } from 'luxon';
import { anyOf, fold, numberOf } from '#language';
import { readMessage } from '#ledger/words';
import type { Recurrence } from '#ledger/api';
import { words } from '../grammar/phrase.js';

export interface Repeating {
  /** The message without the words for repeating. */
  rest: string;
  rule: Pick<Recurrence, 'every' | 'start'> & Partial<Recurrence>;
  /** The message's amount is what all the instalments add up to. */
  isTotal: boolean;
  /** The message may only say what something costs, or gives no day to start on. */
  doubtful: boolean;
}

const N = /\d{1,3}|[一二两三四五六七八九十]{1,3}|two|three|four|five|six|ten|twelve/;
const WEEKDAYS = ['一 monday', '二 tuesday', '三 wednesday', '四 thursday', '五 friday', '六 saturday', '日 天 sunday'];
const WEEKDAY = anyOf(WEEKDAYS.join(' '));
const UNITS: [Recurrence['every'], RegExp][] = [
  ['year', /年|year|annual/],
  ['month', /月|季|month|quarter/],
  ['day', /./],
];

const EVERY = words`每隔?(?<many>${N})?个?(?:周|星期|礼拜|月|天|日|季度?|年)
  |\b(?:(?:every|each) (?:(?<other>other|${N}) )?(?:(?:day|week|month|quarter|year)s?|(?=${WEEKDAY}))|daily|weekly|monthly|quarterly|yearly|annually|(?:a|per) (?:week|month|year)\b)`;
/** `□` stands where the words for how often stood. */
const ON_DAY = words`□的?(?:(?<end>月?[底末]|最后一天)|(?<day>${N})[号日])|(?<![\d月])(?<later>${N})[号日](?=[扣发交还付记自，,]|$)
  |\bon the (?:(?<nth>\d{1,2}(?:st|nd|rd|th)|first)|(?<last>last day))(?: of(?= □))?`;
const ON_WEEKDAY = words`□的?周?(?<weekday>${WEEKDAY})(?![百千万块十])|\bon (?<named>${WEEKDAY})s?\b`;
const INSTALMENTS = words`分了?(?:期了?)?${N}(?:期|个月)(?:免息|付款?|还)?|${N}期(?:免息)?(?:分期)?
  |\b(?:in|over) ${N} (?:monthly )?(?:instal?lments|payments)(?: of)?|\b(?:spread|split|paying|paid) over ${N} months`;
const COUNT = words`(?:一?共|连续|持续)${N}(?:期|次|个月|周|天)|\bfor (?:the next )?${N} (?:day|week|month|year)s|\b${N} times`;
const FROM_NOW = /以后|今后|往后|from now on|going forward/;
const ORDER = words`${FROM_NOW}|${anyOf('从现在(?:开始|起) 自动(?:记[账录上]?|扣[款费]?|续费)? (?:帮我)?定期(?=[记扣交还转])记? 固定 都?(?:帮我|给我)?记(?:一笔|一下|上|账)? (?:帮我)?设[置定一个下]{1,3}(?:周期|定期)?(?:记?账)?:?')}
  |\b${anyOf('automatically auto-?(?:log|record) recurring repeat(?:ing)? schedule set_(?:it_)?up(?:_an?)? log record add(?:_an?)?')}\b`;
/** Words such as 要交 and "I pay", which would mark a single entry as a plan but are normal in a schedule. */
const HABIT = /都?[要会得](?=[交还付扣发给存转])|每期|\b(?:(?:i|we) (?:pay|spend)|is|comes in|goes out|of(?= \W?\d))\b/;
const STARTING =
  /从(?=.{2,12}(?:开始|起))|(?<=从.{2,12})(?:开始|起)|\b(?:starting|beginning)(?: on| in| from)?|\bfrom(?= next)/;
const UNTIL = /(?:直?到|截[止至]到?|\b(?:until|till|through) )$/;

/** A message from which words are taken out, one form at a time. */
class Rest {
  constructor(public typed: string) {}

  /** The named groups of the first match, with the match itself as `all`. */
  take(expression: RegExp, mark = ' '): Partial<Record<string, string>> | undefined {
    const match = expression.exec(fold(this.typed));
    if (match) this.typed = this.typed.slice(0, match.index) + mark + this.typed.slice(match.index + match[0].length);
    return match ? { ...match.groups, all: match[0] } : undefined;
  }

  takeAll(expression: RegExp): boolean {
    const found = [...fold(this.typed).matchAll(new RegExp(expression, 'g'))];
    for (const { index, 0: text } of found.toReversed())
      this.typed = `${this.typed.slice(0, index)} ${this.typed.slice(index + text.length)}`;
    return found.length > 0;
  }

  /** Any time that is left says when the schedule starts or ends. `unread` where that is not certain. */
  takeBounds(today: string, mayBePast: boolean): { start?: string; until?: string; unread?: boolean } {
    this.takeAll(STARTING);
    const bounds: ReturnType<Rest['takeBounds']> = {};
    for (const { from, to, readings, upcoming } of readMessage(this.typed, today).times.toReversed()) {
      const [before, days] = [this.typed.slice(0, from), readings[0]];
      const isPast = !days || days.end < today;
      if (UNTIL.test(before)) Object.assign(bounds, isPast ? { unread: true } : { until: days.end });
      else if (!days || bounds.start) bounds.unread = true;
      else bounds.start = (isPast && !mayBePast && upcoming) || days.start;
      this.typed = `${before.replace(UNTIL, '')} ${this.typed.slice(to).replace(/^为止/, '')}`;
    }
    return { ...bounds, unread: bounds.unread ?? /until|till|直到|为止/i.test(this.typed) };
  }
}

const countIn = (text = ''): number | undefined => N.exec(text.replace(/^一共/, ''))?.map(numberOf)[0];

/** Undefined if the message repeats nothing. */
export function readRecurrence(message: string, today: string): Repeating | undefined {
  const rest = new Rest(message);
  const counted = EVERY.test(fold(message)) ? rest.take(COUNT) : undefined;
  const instalments = rest.take(INSTALMENTS);
  const every = rest.take(EVERY, '□');
  if (!every && !instalments) return undefined;
  const often = every?.all ?? 'month';
  const isWeekly = /周|星期|礼拜|week|^(?:every|each)(?: other)? $/.test(often);
  const on = (every && rest.take(isWeekly ? ON_WEEKDAY : ON_DAY)) ?? {};
  rest.takeAll(/□/);
  const weekday = WEEKDAYS.findIndex((names) => names.split(' ').includes(on.weekday ?? on.named ?? '-')) + 1;
  const day = (on.end ?? on.last) ? 31 : numberOf(on.day ?? on.later ?? on.nth ?? '0');
  if (day > 31) return undefined;

  const isEach = every !== undefined || /每期/.test(message) || Boolean(instalments?.all?.endsWith(' of'));
  const isOrdered = rest.takeAll(ORDER);
  rest.takeAll(HABIT);
  const bounds = rest.takeBounds(today, instalments !== undefined);
  let first = DateTime.fromISO(bounds.start ?? today).plus({
    day: Number(!bounds.start && FROM_NOW.test(fold(message))),
  });
  // The start sets the day, so a 31st waits for a month that has one.
  while (weekday ? first.weekday !== weekday : day && first.day !== day) first = first.plus({ day: 1 });
  const start = first.toISODate()!;

  const unit = isWeekly ? 'week' : UNITS.find(([, sign]) => sign.test(often))![0];
  const many = every?.other === 'other' ? 2 : numberOf(every?.many ?? every?.other ?? '1');
  const interval = many * (/季|quarter/.test(often) ? 3 : 1);
  const count = countIn((instalments ?? counted)?.all);
  const saysWhen = Boolean(day || weekday || bounds.start) || (isOrdered && unit === 'day');
  return {
    rest: rest.typed,
    rule: { every: unit, start, interval: interval > 1 ? interval : undefined, count, until: bounds.until },
    isTotal: !isEach,
    doubtful: bounds.unread || (!instalments && (start < today || !saysWhen)),
  };
}
