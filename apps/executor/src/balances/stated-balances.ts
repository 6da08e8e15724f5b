import { isDeepStrictEqual } from 'node:util';
import { partsOf } from '#ledger/bills';
import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { defined, type Effect } from '../core/book/part.js';
import { EffectKinds, type Needed, type Obstacle } from '../core/change/effect-kind.js';
import { Records, type StoredRecord } from '../core/change/records.js';
import { groupBy } from '../core/group-by.js';
import { bookIsFull } from '../wording/refusals.js';
import { inOrder, type StatedBalance } from './account-balance.js';
import type { BookDay } from './book-day.js';

export const STATED_BALANCE = 'StatedBalance';
export const BALANCE_EFFECT = 'balance';

const MAX_STATED_BALANCES = 20_000;
/** Other calls run between two batches. */
const WRITES_AT_ONCE = 500;

type Row = StoredRecord<StatedBalance>;

/** An account has one for each day. Release 0.2 could store several, with their `since` after the last space. */
const keyOf = ({ account, date }: Pick<StatedBalance, 'account' | 'date'>): string => `${account} ${date} `;

/** A book's stated balances. */
@Injectable()
export class StatedBalances extends Records<StatedBalance> {
  /** Undoing a merge asks about thousands, so a call reads them once. */
  private readonly read = new WeakMap<Book, Map<string, StatedBalance>>();

  constructor(@InjectModel(STATED_BALANCE) model: Model<StoredRecord>, kinds: EffectKinds) {
    super(BALANCE_EFFECT, model, kinds);
  }

  /** Those that count, in order. */
  async inForce(book: Book): Promise<StatedBalance[]> {
    const days = groupBy(await this.all(book), ({ account, date }) => `${book.accounts.current(account)} ${date}`);
    return inOrder([...days.values()].flatMap((ofDay) => (ofDay.length > 1 ? prevailing(ofDay, book) : ofDay)));
  }

  /** All that are stored for an account, or for one that is merged into it, from `first` to `last`. */
  async rowsOf(book: Book, account: string, first = '0', last = '9'): Promise<Row[]> {
    return this.model.find(within(book, [account], first, last)).lean<Row[]>();
  }

  async anySince(book: Book, accounts: string[], date: string): Promise<boolean> {
    return Boolean(await this.model.exists(within(book, accounts, date, '9')));
  }

  /** The effect that states or corrects a day's balance. It is that of the day's end, or with `now` the present one. */
  async stating(
    book: Book,
    stated: Pick<StatedBalance, 'account' | 'date' | 'amountMinor'>,
    now?: BookDay,
  ): Promise<Effect<StatedBalance>> {
    const seq = book.seq + 1;
    if (now) book.members.noteStating(book.me, now.date);
    const statedBalance = defined({ ...stated, seq, ...(now && { ...now, since: seq }) });
    // It covers the accounts that are merged into this one, and would count them twice if they were parted again.
    const reliesOn = book.accounts
      .family(stated.account)
      .slice(1)
      .map((key) => ({ kind: 'account', key }));
    const effect = { ...(await this.setting(book, keyOf(statedBalance), statedBalance)), reliesOn };
    if (effect.before || (await this.count(book)) < MAX_STATED_BALANCES) return effect;
    throw bookIsFull(book.locale, MAX_STATED_BALANCES, ['条余额记录', 'stated balances']);
  }

  override async prepare({ key, before, after }: Effect<StatedBalance>, book: Book): Promise<Obstacle | undefined> {
    if (!this.read.has(book)) {
      const rows = await this.model.find({ bookId: book.id }).lean<Row[]>();
      this.read.set(book, new Map(rows.map((row) => [row.key, row.value])));
    }
    if (!isDeepStrictEqual(this.read.get(book)!.get(key) ?? null, before)) return {};
    if (after) book.admit([after]);
    return undefined;
  }

  override async store(effects: Effect<StatedBalance>[], { id: bookId }: Book): Promise<void> {
    for (const part of partsOf(effects, WRITES_AT_ONCE)) {
      await this.model.bulkWrite(
        part.map(({ key, after }) =>
          after
            ? { updateOne: { filter: { bookId, key }, update: { $set: { value: after } }, upsert: true } }
            : { deleteOne: { filter: { bookId, key } } },
        ),
      );
    }
  }

  async dependant({ kind, keys }: Needed, { id: bookId }: Book, exceptKeys: string[]): Promise<Obstacle | undefined> {
    const query = { bookId, 'value.account': { $in: keys }, key: { $nin: exceptKeys } };
    return kind === 'account' && (await this.model.exists(query)) ? {} : undefined;
  }
}

const within = ({ id: bookId, accounts }: Book, keys: string[], first: string, last: string): object => ({
  bookId,
  $or: keys
    .flatMap((key) => accounts.family(key))
    .map((account) => ({ key: { $gte: `${account} ${first}`, $lt: `${account} ${last}~` } })),
});

/** Of one day's, the one that was stated last counts. */
function prevailing(ofDay: StatedBalance[], { accounts }: Book): StatedBalance[] {
  const [latest] = ofDay.filter(({ seq }) => seq).sort((a, b) => b.seq! - a.seq!);
  if (latest) return [latest];
  // Release 0.2 kept each moment's. Of merged accounts, the one that remained longer was the one to be corrected.
  const merges = ({ account }: StatedBalance): number => accounts.mergePath(account).length;
  const ranked = ofDay.toSorted((a, b) => merges(a) - merges(b) || a.account.localeCompare(b.account));
  return [...groupBy(ranked, ({ since }) => String(since)).values()].map(([first]) => first!);
}
