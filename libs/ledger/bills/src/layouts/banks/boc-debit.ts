import type { KnownLayout } from '../layout.js';

export const BOC_DEBIT: KnownLayout = {
  name: { zh: '中国银行储蓄卡', en: 'Bank of China debit card' },
  headings: ['记账日期', '交易名称', '对方账户名', '余额'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  positiveIs: 'income',
  columns: { account: ['借记卡号'] },
  sample: {
    text: `
记账日期,记账时间,币别,金额,余额,交易名称,渠道,网点名称,附言,对方账户名,对方卡号/账号,对方开户行,借记卡号
2026-03-04,09:10:11,人民币,200.00,660.00,网上快捷提现,银企对接,-----,余额提现,支付宝,2088****0001,-----,1024
2026-03-02,12:10:11,人民币,-40.00,460.00,网上快捷支付,银企对接,-----,水果店,水果店,Z200****010N,-----,1024`,
    gives: ['transfer 200 1024 <', 'expense 40 1024'],
  },
};
