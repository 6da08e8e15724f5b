import type { KnownLayout } from '../layout.js';

/** 借记账户历史明细, which the bank mails as a PDF. */
export const ICBC_DEBIT_PDF: KnownLayout = {
  name: { zh: '工商银行储蓄卡', en: 'ICBC debit card' },
  headings: ['储种', '收入/支出金额'],
  // Version 0.2 inferred the amount's column in a CSV with these headings, and stored its rows under this source.
  source: 'bank:30eac87f',
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  positiveIs: 'income',
  columns: { amount: ['收入/支出金额'], kind: ['摘要'], description: [] },
  sample: {
    text: `
卡号 6200000000000001024
交易日期,账号,储种,序号,币种,钞汇,摘要,地区,收入/支出金额,余额,对方户名,对方账号,渠道
2026-03-02 10:11:12,0200000000000000077,活期,00000,人民币,钞,消费,0200,-18.00,982.00,包子铺,2431****0133,快捷支付
2026-03-05 09:00:01,0200000000000000077,活期,00000,人民币,钞,工资,0200,+500.00,"1,482.00",某公司,0200****0001,网上银行`,
    gives: ['expense 18 1024', 'income 500 1024'],
  },
};
