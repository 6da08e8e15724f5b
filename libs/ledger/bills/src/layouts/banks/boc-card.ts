import type { KnownLayout } from '../layout.js';

export const BOC_CARD: KnownLayout = {
  name: { zh: '中国银行信用卡', en: 'Bank of China credit card' },
  headings: ['银行记账日', '交易描述', '存入', '支出'],
  currency: 'CNY',
  account: { name: '', kind: 'card' },
  sample: {
    text: `
交易日,银行记账日,卡号后四位,交易描述,存入,支出,币种
2026-03-02,2026-03-03,6688,网银在线-某商城CHN,,80.00,CNY
2026-03-04,2026-03-05,6688,网银在线CHN,30.00,,CNY
2026-03-20,2026-03-20,6688,BOCNET,50.00,,CNY
2026-03-21,2026-03-21,,存款利息,0.01,,CNY`,
    gives: ['expense 80 6688', 'refund 30 6688', 'transfer 50 6688 <', 'income 0.01 6688'],
  },
};
