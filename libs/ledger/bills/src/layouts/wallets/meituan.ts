import type { KnownLayout } from '../layout.js';
import { byMeans } from './by-means.js';

export const MEITUAN: KnownLayout = {
  name: { zh: '美团', en: 'Meituan' },
  headings: ['订单标题', '收/支', '实付金额'],
  family: 'wallet',
  currency: 'CNY',
  account: { name: '美团余额', kind: 'wallet' },
  rules: [
    { when: { 交易类型: /^还款$/, 订单标题: /月付/ }, other: '美团月付' },
    { when: { 交易类型: /^还款$/ }, type: 'transfer' },
    ...byMeans('支付方式'),
  ],
  sample: {
    text: `
美团交易账单明细
支出：2笔 43.00元
交易创建时间,交易成功时间,交易类型,订单标题,收/支,支付方式,订单金额,实付金额,交易单号,商家单号,备注
2026-03-09 20:00:01,2026-03-09 20:00:05,还款,【美团月付】主动还款,支出,江城银行储蓄卡(1024),¥15.00,¥15.00,63,3,/
2026-03-03 12:00:01,2026-03-03 12:00:05,退款,砂锅粥,收入,美团月付,¥13.00,¥13.00,62,2,/
2026-03-02 12:00:01,2026-03-02 12:00:05,支付,砂锅粥,支出,美团月付,¥30.00,¥28.00,61,1,/`,
    gives: ['transfer 15 江城银行储蓄卡(1024) > 美团月付', 'refund 13 美团月付', 'expense 28 美团月付'],
  },
};
