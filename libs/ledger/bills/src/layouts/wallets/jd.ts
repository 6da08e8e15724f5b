import type { KnownLayout } from '../layout.js';
import { byMeans } from './by-means.js';

/** An order that is refunded in full is marked 不计收支, with the refund noted in its amount. */
export const JD: KnownLayout = {
  name: { zh: '京东', en: 'JD.com' },
  headings: ['商户名称', '交易说明', '收/付款方式', '收/支'],
  family: 'wallet',
  currency: 'CNY',
  account: { name: '京东钱包', kind: 'wallet', aliases: ['钱包余额'] },
  rules: [
    { when: { 交易说明: /^白条.{0,4}还款/ }, other: '京东白条' },
    { when: { 交易分类: /^(?<first>\S+) / }, category: '{first}' },
    // Such an order is paid for later, in a row of its own.
    { when: { '收/付款方式': /^先享后付$/, '收/支': /不计收支/ }, account: '' },
    ...byMeans('收/付款方式'),
  ],
  sample: {
    text: `
交易时间,商户名称,交易说明,金额,收/付款方式,交易状态,收/支,交易分类,交易订单号,商家订单号,备注
2026-03-04 09:00:03,京东平台商户,退款-雨伞,20.00,江城银行信用卡(6688),退款成功,不计收支,网购,501,91,
2026-03-02 09:00:02,京东平台商户,雨伞 等多件,75.00(已退款20.00),江城银行信用卡(6688),交易成功,支出,日用百货 服饰内衣,501,91,
2026-03-01 09:00:01,京东平台商户,键盘,120.00(已全额退款),微信支付,交易成功,不计收支,电脑办公,502,92,`,
    gives: ['refund 20 江城银行信用卡(6688)', 'expense 75 江城银行信用卡(6688)', 'expense 120', 'refund 120'],
  },
};
