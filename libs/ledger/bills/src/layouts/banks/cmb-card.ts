import type { KnownLayout } from '../layout.js';

export const CMB_CARD: KnownLayout = {
  name: { zh: '招商银行信用卡', en: 'China Merchants Bank credit card' },
  headings: ['交易摘要', '人民币金额', '卡号末四位|卡号后四位'],
  currency: 'CNY',
  account: { name: '', kind: 'card' },
  positiveIs: 'spending',
  sample: {
    text: `
招商银行信用卡对账单 2026年03月
交易日,记账日,交易摘要,人民币金额,卡号末四位,交易地金额
,03/05,自动还款,-500.00,6688,-500.00
03/06,03/07,某花店,66.00,6688,66.00
03/08,03/09,某花店,-16.00,6688,-16.00`,
    gives: ['transfer 500 6688 <', 'expense 66 6688', 'refund 16 6688'],
  },
};
