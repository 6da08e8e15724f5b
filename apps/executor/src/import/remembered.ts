import type { Answers } from '#ledger/bills';
import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { EffectKinds } from '../core/change/effect-kind.js';
import { Records, type StoredRecord } from '../core/change/records.js';

export const MEMO = 'BillMemo';

/** Past this, nothing more is remembered. */
const MAX_MEMOS = 1000;

/** The answers about one layout, for one account or for none. Or the account that a bill's name for one means. */
export interface Memo {
  headings?: string;
  answers?: Answers;
  named?: string;
  account: string;
}

const keyOf = ({ named, headings, account }: Memo): string => (named ? `named ${named}` : `${headings} ${account}`);

/** What users said about earlier bills. It goes when the import is undone, since it may be why. */
@Injectable()
export class Remembered extends Records<Memo> {
  constructor(@InjectModel(MEMO) model: Model<StoredRecord>, kinds: EffectKinds) {
    super('billMemo', model, kinds);
  }

  async noting(book: Book, memos: Memo[]): Promise<Effect<Memo>[]> {
    if (memos.length === 0 || (await this.count(book)) >= MAX_MEMOS) return [];
    const effects: Effect<Memo>[] = [];
    for (const [key, memo] of new Map(memos.map((one) => [keyOf(one), one]))) {
      effects.push({ ...(await this.setting(book, key, memo)), incidental: true });
    }
    return effects;
  }
}

/** By headings. Two banks may have the same ones, so what was said for one account is not used for another. */
export function answersFor(memos: Memo[], account = ''): Record<string, Answers> {
  const own = memos.filter((memo) => memo.answers && (!account || [account, ''].includes(memo.account)));
  const best = own.toSorted((a, b) => Number(a.account === account) - Number(b.account === account));
  return Object.fromEntries(best.map(({ headings, answers }) => [headings, answers]));
}
