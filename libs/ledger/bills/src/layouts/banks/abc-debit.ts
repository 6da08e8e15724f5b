import type { KnownLayout } from '../layout.js';

export const ABC_DEBIT: KnownLayout = {
  name: { zh: '农业银行储蓄卡', en: 'ABC debit card' },
  headings: ['交易摘要', '本次余额', '对手信息'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  positiveIs: 'income',
  columns: { kind: ['交易摘要'], description: [] },
  sample: {
    text: `
交易日期,交易时间,交易摘要,交易金额,本次余额,对手信息,日志号,交易渠道,交易附言
20260302,081502,财付通,-9.00,491.00,早点摊,11,电子商务,
20260321,,结息,+0.12,491.12,--,12,,活期结息`,
    gives: ['expense 9', 'income 0.12'],
  },
};
