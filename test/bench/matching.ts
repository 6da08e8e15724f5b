import assert from 'node:assert/strict';
import type { Stack, User } from '../support/index.js';
import { bareInsertMs } from './import.js';
import { type Figure, longCall, LUNCH, median, timed } from './measure.js';

const ROWS = Number(process.env.BENCH_ROWS ?? 100_000);
/** So many rows have one amount, all within a week. */
const CROWD = 5000;
const ROWS_A_DAY = 30;
const TYPED = 300;

const dayOf = (day: number): string => new Date(Date.UTC(2016, 0, 1 + day)).toISOString().slice(0, 10);

/** Purchases through WeChat Pay, as its bill and the card's statement show them. The card books them up to 3 days later. */
function bills(): { wallet: string; card: string; spent: number } {
  const wallet = ['交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注'];
  const card = ['交易日期,摘要,交易金额'];
  let spentMinor = 0;
  for (let at = 0; at < ROWS; at++) {
    const [day, minor] =
      at < CROWD ? [at % 7, 400] : [Math.floor((at - CROWD) / ROWS_A_DAY), 500 + ((at * 7919) % 20_000)];
    const [amount, merchant] = [(minor / 100).toFixed(2), `商户${at % 2000}`];
    spentMinor += minor;
    wallet.push(
      `${dayOf(day)} 12:00:01,商户消费,${merchant},/,支出,¥${amount},江城银行(1024),支付成功,42${at}1,m${at},/`,
    );
    card.push(`${dayOf(day + (at % 4))},财付通-${merchant},-${amount}`);
  }
  return { wallet: wallet.join('\n'), card: card.join('\n'), spent: spentMinor / 100 };
}

/** Times a statement whose every row meets an entry, and typed entries among those rows and in a book with none. */
export async function benchMatching(stack: Stack): Promise<Figure[]> {
  const { wallet, card, spent } = bills();
  const [user, other] = await Promise.all([stack.signUp(), stack.signUp()]);
  await user.tool('edit_account', { action: 'add', name: '卡', kind: 'bank', last4: '1024' });
  const importMs = async (text: string, args: object = {}): Promise<number> => {
    const fileId = await user.upload('bill.csv', text);
    return timed(() => longCall(user, 'import_bill', { fileId, ...args }));
  };
  const insertManyMs = await bareInsertMs(stack.env.MONGO_URL!, ROWS);
  const walletMs = await importMs(wallet);
  const cardMs = await importMs(card, { account: '卡', positiveIs: 'income' });
  const { count, totals } = await user.tool('get_summary');
  assert.deepEqual([count, totals[0].spent], [ROWS, spent]);

  const lastDay = Math.floor((ROWS - CROWD) / ROWS_A_DAY);
  const type = (by: User, day: number): Promise<number> =>
    timed(() => by.tool('create_item', { ...LUNCH, amount: 300, date: dayOf(day) }));
  const [plain, after, among]: [number[], number[], number[]] = [[], [], []];
  for (let nth = 0; nth < TYPED; nth++) {
    plain.push(await type(other, lastDay));
    after.push(await type(user, lastDay + 30));
    among.push(await type(user, 30 + (nth % (lastDay - 30))));
  }
  const against = (what: string, value: number, atMost: number): Figure => ({
    what,
    value,
    unit: '×',
    target: { atMost },
  });
  return [
    { what: 'A bare insertMany of 100,000 rows', value: insertManyMs / 1000, unit: 's' },
    against('An import of as many, 5,000 with one amount', walletMs / insertManyMs, 15),
    against('A statement whose rows all meet those entries', cardMs / insertManyMs, 15),
    { what: 'A typed entry in a book with no rows, median', value: median(plain), unit: 'ms' },
    against("One after a book's last row", median(after) / median(plain), 1.2),
    against('One among its rows', median(among) / median(plain), 1.2),
  ];
}
