import { facts, read } from './testing/read.js';
import { alipayApp, alipayWeb, wechat, WECHAT_ROWS as W } from './testing/samples.js';

describe('WeChat Pay', () => {
  it('reads spending, a partial refund, income and a card repayment', async () => {
    expect(await facts(wechat(W.lunch, W.refundedTicket, W.refund, W.gift, W.repayment))).toEqual([
      '2026-03-05 expense 35 CNY',
      '2026-03-14 expense 300 CNY',
      '2026-03-16 refund 285 CNY',
      '2026-03-20 income 8.88 CNY',
      '2026-03-25 transfer 1200 CNY',
    ]);
  });

  it('numbers rows as a spreadsheet does, and names them by merchant and goods', async () => {
    expect(await read(wechat(W.lunch))).toMatchObject({
      kind: 'wechat',
      rows: [{ row: 5, title: '巷口面馆 · 牛肉面', merchant: '巷口面馆', remark: '' }],
      warnings: [],
    });
  });

  it('warns of a refunded purchase whose refund is in another bill', async () => {
    const { rows, warnings } = await read(wechat(W.refundedTicket));
    expect(rows).toMatchObject([{ type: 'expense', amountMinor: 30000 }]);
    expect(warnings[0].en).toMatch(/^Row 5 is marked refunded/);
  });

  it('counts a returned transfer as nothing, with or without its refund row', async () => {
    const sent = '2026-03-02 10:00:01,转账,小周,转账备注:微信转账,支出,¥50.00,零钱,对方已退还,11,/,/';
    const back = '2026-03-02 10:05:01,转账-退款,/,转账备注:微信转账,收入,¥50.00,零钱,已全额退款,12,/,/';
    expect(await facts(wechat(sent, back))).toEqual(['2026-03-02 expense 50 CNY', '2026-03-02 refund 50 CNY']);
    expect(await read(wechat(sent))).toMatchObject({ rows: [], skipped: [{ row: 5, code: 'not_paid' }] });
  });

  it('takes a withdrawal for a transfer however it is marked, and skips one that failed', async () => {
    const withdrawal = (mark, status) => `2026-03-02 10:00:01,零钱提现,江城银行,/,${mark},¥100.00,零钱,${status},1,/,/`;
    const bill = await read(
      wechat(withdrawal('/', '提现已到账'), withdrawal('收入', '提现已到账'), withdrawal('/', '提现失败')),
    );
    expect(bill).toMatchObject({ rows: [{ type: 'transfer' }, { type: 'transfer' }], skipped: [{ row: 7 }] });
  });
});

describe("Alipay's app", () => {
  const row = (goods, mark, amount, status, id, means = '余额') =>
    `2026-03-02 10:00:01 ,日用百货 ,杂货铺 ,/ ,${goods} ,${mark} ,${amount} ,${means} ,${status} ,${id}\t,\t, ,`;
  const types = async (...rows) => (await read(alipayApp(...rows))).rows.map(({ type }) => type);

  it.each(['支出', '不计收支'])('keeps a closed order marked %s whose refund is there', async (mark) => {
    const refund = row('退款-台灯', '不计收支', '60.00', '退款成功', '71_1');
    expect(await types(refund, row('台灯', mark, '60.00', '交易关闭', '71'))).toEqual(['refund', 'expense']);
  });

  it('keeps a paid and closed order whose refund is in the next bill', async () => {
    expect(await types(row('台灯', '支出', '60.00', '交易关闭', '71'))).toEqual(['expense']);
  });

  it.each([
    ['不计收支', '交易关闭', '余额'],
    ['支出', '交易关闭', ''],
    ['支出', '等待付款', ''],
    ['不计收支', '解冻成功', '余额'],
    ['不计收支', '还款失败', '余额'],
  ])('skips %s with %s, paid by "%s"', async (mark, status, means) => {
    const bill = await read(alipayApp(row('台灯', mark, '60.00', status, '71', means)));
    expect(bill).toMatchObject({ rows: [], skipped: [{ row: 7, code: 'not_paid' }] });
  });

  it('takes nothing off spending for the refund of what was never spending', async () => {
    const rows = [
      row('基金买入', '不计收支', '500', '交易成功', '72'),
      row('退款-基金买入', '不计收支', '500', '退款成功', '72_1'),
    ];
    expect(await types(...rows, row('花呗主动还款', '其他', '80', '还款成功', '73'))).toEqual(
      Array(3).fill('transfer'),
    );
  });

  it('is not misled by goods that speak of refunds', async () => {
    expect(await types(row('退款无忧服务', '支出', '1', '交易成功', '74'))).toEqual(['expense']);
  });
});

describe("Alipay's website", () => {
  const purchase = (refunded, changed = '2026-03-09', status = '交易成功') =>
    `81\t,T1\t,2026-03-02 10:00:01 ,${changed} 11:00:01 ,担保交易 ,书店 ,词典 ,90.00 ,支出 ,${status} ,${refunded} ,已支出 ,`;
  const refund =
    '81_1\t,T1\t,2026-03-09 11:00:02 ,2026-03-09 11:00:02 ,担保交易 ,书店 ,退款-词典 ,30.00 , ,退款成功 ,0.00 ,已收入 ,';
  const both = ['2026-03-02 expense 90 CNY', '2026-03-09 refund 30 CNY'];

  it('counts a refund once, whether it has a row, a column or both', async () => {
    expect(await facts(alipayWeb(purchase('30.00'), refund))).toEqual(both);
    expect(await facts(alipayWeb(purchase('0.00'), refund))).toEqual(both);
    expect(await facts(alipayWeb(purchase('30.00')))).toEqual(both);
  });

  it('leaves a refund after its last day to the next bill', async () => {
    expect(await facts(alipayWeb(purchase('30.00', '2026-04-02')))).toEqual([both[0]]);
  });

  it('skips a closed order with nothing refunded, and takes the footer for no row', async () => {
    const bill = await read(alipayWeb(purchase('0.00', '2026-03-02', '交易关闭')));
    expect(bill).toMatchObject({ rows: [], skipped: [{ row: 4 }], warnings: [] });
  });
});

it("ends a card's name at its digits, by which the book knows it", async () => {
  const file = `交易时间,交易对方,商品说明,收/支,金额,收/付款方式,交易状态
2026-03-02 10:00:01,杂货铺,台灯,支出,600.00,江城银行信用卡分期(6688) 6期&红包,交易成功`;
  expect((await read(file)).rows[0]!.account?.name).toBe('江城银行信用卡分期(6688)');
});
