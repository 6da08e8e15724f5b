import type { KnownLayout } from '../layout.js';

/** It does not say what paid, so its rows name no account. */
export const ALIPAY_WEB: KnownLayout = {
  name: { zh: '支付宝（网页版）', en: "Alipay's website" },
  headings: ['收/支', '商品名称'],
  family: 'wallet',
  currency: 'CNY',
  account: { name: '', kind: 'wallet' },
  rules: [{ when: { 商品名称: /^余额宝.*收益发放/ }, type: 'income', flow: 'in' }],
  wasMisread: true,
  sample: {
    text: `
交易号,商家订单号,交易创建时间,最近修改时间,类型,交易对方,商品名称,金额（元）,收/支,交易状态,成功退款（元）,资金状态
81,T1,2026-03-02 10:00:01,2026-03-09 11:00:01,担保交易,书店,词典,90.00,支出,交易成功,30.00,已支出`,
    gives: ['expense 90', 'refund 30'],
  },
};
