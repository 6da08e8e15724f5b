import type { KnownLayout } from '../layout.js';

export const CMB_DEBIT: KnownLayout = {
  name: { zh: '招商银行储蓄卡', en: 'China Merchants Bank debit card' },
  headings: ['联机余额', '交易摘要', '对手信息'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  positiveIs: 'income',
  columns: { kind: ['交易摘要'], description: [] },
  rules: [{ when: { 交易摘要: /朝朝宝|理财|基金(?:申购|赎回)/ }, type: 'transfer' }],
  sample: {
    text: `
记账日期,货币,交易金额,联机余额,交易摘要,对手信息,客户摘要
2026-03-02,CNY,-22.00,978.00,快捷支付,某药房,
2026-03-03,CNY,-900.00,78.00,朝朝宝转入,,`,
    gives: ['expense 22', 'transfer 900 >'],
  },
};
