import type { KnownLayout } from '../layout.js';

export const ICBC_DEBIT: KnownLayout = {
  name: { zh: '工商银行储蓄卡', en: 'ICBC debit card' },
  headings: ['钞/汇', '交易场所', '记账金额(支出)'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  rules: [
    { when: { 对方户名: /还款/, '记账金额(支出)': /\d/ }, type: 'transfer' },
    { when: { 摘要: /基金(?:购买|申购|赎回)|理财/ }, type: 'transfer' },
  ],
  sample: {
    text: `
卡号: 6200****1024
交易日期,摘要,交易场所,钞/汇,交易金额(收入),交易金额(支出),交易币种,记账金额(收入),记账金额(支出),记账币种,余额,对方户名
2026-03-09,银联消费,,钞,-,-,-,,300.00,人民币,"4,800.00",某行信用卡还款
2026-03-02,工资,,钞,-,-,-,"5,000.00",,人民币,"5,100.00",某公司`,
    gives: ['transfer 300 1024 >', 'income 5000 1024'],
  },
};
