import type { KnownLayout } from '../layout.js';

export const BOCOM_DEBIT: KnownLayout = {
  name: { zh: '交通银行储蓄卡', en: 'Bank of Communications debit card' },
  headings: ['交易类型', '借贷|借贷状态', '对方户名', '交易地点'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  sample: {
    text: `
序号,交易日期,交易时间,交易类型,借贷,交易金额,余额,对方账号,对方户名,交易地点,摘要
1,2026-03-02,10:11:12,网上支付,借 Dr,25.00,975.00,11,某超市,某支付公司,
2,2026-03-09,10:11:13,信用卡转账还款,借 Dr,300.00,675.00,12,持卡人,其他,`,
    gives: ['expense 25', 'transfer 300 >'],
  },
};
