import { type Call, Injectable, inLanguage } from '#toolkit';
import {
  type AccountBalance,
  dayOfMember,
  follows,
  type StatedBalance,
  type TypedMovement,
} from '../balances/account-balance.js';
import { Balances } from '../balances/balances.js';
import { StatedBalances } from '../balances/stated-balances.js';
import { LAST_DAY } from '../calls/fields.js';
import { groupBy } from '../core/group-by.js';
import type { Book } from '../core/book/book.js';
import type { EntryFacts } from '../core/entry/entry.js';
import { movementsOf } from '../core/entry/movements.js';
import { dayInWords, semicolons } from '../wording/phrases.js';
import { balanceInWords } from './account-words.js';

export interface Placing {
  /** The entry's. It is set back where the entry belongs before a balance that was stated earlier on its day. */
  typedAt?: number;
  /** For the answer: which side of the latest stated balance it falls on. */
  note?: string;
}

/** Where a new entry stands among its accounts' stated balances. */
@Injectable()
export class EntryPlacing {
  constructor(
    private readonly statedBalances: StatedBalances,
    private readonly balances: Balances,
  ) {}

  /** Before the entry is stored. One that is later than every stated balance costs one query, and has no note. */
  async place(facts: EntryFacts, book: Book, call: Call): Promise<Placing> {
    const lines = groupBy(movementsOf({ ...facts, deleted: false }), ({ account }) => account);
    const moved = [...lines.values()].map((own) => ({
      ...own[0]!,
      amountMinor: own.reduce((sum, one) => sum + one.amountMinor, 0),
    }));
    const accounts = moved.map(({ account }) => account);
    if (moved.length === 0 || !(await this.statedBalances.anySince(book, accounts, facts.date))) return {};
    const balanceOf = await this.balances.around(book, [{ date: facts.date }, { date: LAST_DAY }]);
    const explained = moved.map(({ account, amountMinor }) =>
      explainedBy(amountMinor, facts.date, balanceOf(account), book),
    );
    const places = explained.flatMap((stated) => (stated ? stated.since! - 1 : []));
    const typedAt = Math.min(book.seq, ...places);
    const notes = moved.map((movement, index) =>
      noteOn(
        { ...movement, typedAt, author: book.me },
        Boolean(explained[index]),
        balanceOf(movement.account),
        book,
        call,
      ),
    );
    return { typedAt, note: semicolons(call.locale, notes) || undefined };
  }
}

/** The balance that was stated during the entry's day, if it left exactly this much unexplained. */
function explainedBy(amountMinor: number, date: string, own: AccountBalance, { me }: Book): StatedBalance | undefined {
  const stated = own.statedBalances.findLast((one) => one.since !== undefined && dayOfMember(one, me) === date);
  return stated && amountMinor !== 0 && own.unexplained(stated.date) === amountMinor ? stated : undefined;
}

function noteOn(
  movement: TypedMovement,
  explains: boolean,
  own: AccountBalance,
  book: Book,
  call: Call,
): string | undefined {
  const { locale } = call;
  const latest = own.statedBalances.at(-1);
  if (!latest || latest.date < movement.date) return undefined;
  const isAfter = follows(movement, latest);
  const balance = own.at({ date: latest.date }) + (isAfter ? movement.amountMinor : 0);
  const [day, stands] = [
    dayInWords(dayOfMember(latest, book.me), call),
    balanceInWords({ account: book.accounts.of(movement.account), balance }, locale),
  ];
  if (isAfter)
    return inLanguage(
      locale,
      `它算在${day}报的余额之后：${stands}`,
      `It follows the balance stated on ${day}: ${stands}`,
    );
  return explains
    ? inLanguage(
        locale,
        `它正是报余额时对不上的那一笔，所以余额不变：${stands}`,
        `It is what the stated balance left unexplained, so that stays: ${stands}`,
      )
    : inLanguage(
        locale,
        `${day}报的余额已经包含它，所以现在的余额不变：${stands}`,
        `The balance stated for ${day} includes it already, so today's does not change: ${stands}`,
      );
}
