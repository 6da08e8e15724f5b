import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { EffectKinds, type Needed, type Obstacle } from '../core/change/effect-kind.js';
import { Records, type StoredRecord } from '../core/change/records.js';
import { bookIsFull } from '../wording/refusals.js';
import type { StatedBalance } from './account-balance.js';

export const STATED_BALANCE = 'StatedBalance';
export const BALANCE_EFFECT = 'balance';

const MAX_STATED_BALANCES = 20_000;

export const statedBalanceKey = ({ account, date, since }: StatedBalance): string => [account, date, since].join(' ');

/** A book's stated balances. */
@Injectable()
export class StatedBalances extends Records<StatedBalance> {
  constructor(@InjectModel(STATED_BALANCE) model: Model<StoredRecord>, kinds: EffectKinds) {
    super(BALANCE_EFFECT, model, kinds);
  }

  /**
   * The effect that states a balance. One for a past day replaces that day's. Each for today is kept, since the
   * entries between two of them may not explain their difference.
   */
  async stating(book: Book, stated: Omit<StatedBalance, 'since'>, today: string): Promise<Effect<StatedBalance>> {
    const statedBalance = { ...stated, since: stated.date === today ? book.seq + 1 : undefined };
    // It covers the accounts that are merged into this one, and would count them twice if they were parted again.
    const reliesOn = book.accounts
      .family(stated.account)
      .slice(1)
      .map((key) => ({ kind: 'account', key }));
    const effect = { ...(await this.setting(book, statedBalanceKey(statedBalance), statedBalance)), reliesOn };
    if (effect.before || (await this.count(book)) < MAX_STATED_BALANCES) return effect;
    throw bookIsFull(book.locale, MAX_STATED_BALANCES, ['条余额记录', 'stated balances']);
  }

  override async prepare(effect: Effect<StatedBalance>, book: Book): Promise<Obstacle | undefined> {
    const obstacle = await super.prepare(effect, book);
    if (!obstacle && effect.after) book.admit([effect.after]);
    return obstacle;
  }

  async dependant({ kind, keys }: Needed, { id: bookId }: Book, exceptKeys: string[]): Promise<Obstacle | undefined> {
    const query = { bookId, 'value.account': { $in: keys }, key: { $nin: exceptKeys } };
    return kind === 'account' && (await this.model.exists(query)) ? {} : undefined;
  }
}
