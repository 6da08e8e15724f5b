import type { KnownLayout } from '../layout.js';

export const ICBC_CARD: KnownLayout = {
  name: { zh: '工商银行信用卡', en: 'ICBC credit card' },
  headings: ['记账日期', '交易场所', '记账金额(支出)'],
  currency: 'CNY',
  account: { name: '', kind: 'card' },
  sample: {
    text: `
卡号: 6200****6688
交易日期,记账日期,摘要,交易场所,交易金额(收入),交易金额(支出),交易币种,记账金额(收入),记账金额(支出),记账币种,余额,对方户名
2026-03-09,2026-03-09,转帐,手机银行,71.20,,人民币,71.20,,人民币,0.00,
2026-03-02,2026-03-03,境外消费,TEA HOUSE,,10.00,美元,,71.20,人民币,-71.20,`,
    gives: ['transfer 71.2 6688 <', 'expense 71.2 6688'],
  },
};
