import type { KnownLayout } from '../layout.js';

/** It writes no signs, and begins each description with the kind of row. */
export const BOCOM_CARD: KnownLayout = {
  name: { zh: '交通银行信用卡', en: 'Bank of Communications credit card' },
  headings: ['交易说明', '入账币种/金额'],
  currency: 'CNY',
  account: { name: '', kind: 'card' },
  rules: [
    { when: { 交易说明: /^(?:退货|退款)/ }, type: 'refund', flow: 'in' },
    { when: { 交易说明: /^信用卡还款/ }, type: 'transfer', flow: 'in' },
    { when: { 交易说明: /^(?:红包还款|刷卡金返还)/ }, type: 'income', flow: 'in' },
    { when: {}, flow: 'out' },
  ],
  sample: {
    text: `
交易日期,记账日期,交易说明,交易币种/金额,入账币种/金额
2026-03-02,2026-03-03,消费 某书店,CNY 48.00,CNY 48.00
2026-03-04,2026-03-04,退货 某书店,CNY 18.00,CNY 18.00
2026-03-20,2026-03-20,信用卡还款 转账还款,CNY 30.00,CNY 30.00`,
    gives: ['expense 48', 'refund 18', 'transfer 30 <'],
  },
};
