import type { KnownLayout } from '../layout.js';
import { byMeans } from './by-means.js';

export const WECHAT: KnownLayout = {
  name: { zh: '微信支付', en: 'WeChat Pay' },
  headings: ['收/支', '当前状态|商户单号'],
  family: 'wallet',
  currency: 'CNY',
  account: { name: '微信', kind: 'wallet', aliases: ['零钱'] },
  rules: [
    // The bank gets less than the row's amount, and its own bill says how much.
    { when: { 交易类型: /^零钱提现/, 备注: /服务费\D*[\d.,]*[1-9]/ }, other: '' },
    { when: { 交易类型: /^零钱提现/ }, type: 'transfer', flow: 'out', account: '零钱', other: '{支付方式}' },
    { when: { 交易类型: /^零钱充值/ }, type: 'transfer', flow: 'out', other: '零钱' },
    { when: { 交易类型: /^转入零钱通(?:-来自(?<from>.+))/ }, account: '{from}' },
    { when: { 交易类型: /^转入零钱通/ }, type: 'transfer', flow: 'out', other: '零钱通' },
    {
      when: { 交易类型: /^零钱通转出(?:-到(?<to>.+))?/ },
      type: 'transfer',
      flow: 'out',
      account: '零钱通',
      other: '{to}',
    },
    { when: { 交易类型: /^购买理财通/ }, type: 'transfer', flow: 'out', other: '理财通' },
    { when: { 交易类型: /^理财通赎回/ }, type: 'transfer', flow: 'in', other: '理财通' },
    { when: { 当前状态: /已存入零钱通/ }, account: '零钱通' },
    ...byMeans('支付方式'),
  ],
  sample: {
    text: `
微信支付账单明细
交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
2026-03-02 12:10:31,商户消费,巷口面馆,牛肉面,支出,¥35.00,江城银行信用卡(6688),支付成功,41,m1,/
2026-03-03 09:00:02,微信红包,小周,/,收入,¥8.88,/,已存入零钱,42,/,/
2026-03-04 10:00:03,零钱充值,江城银行(1024),/,/,¥200.00,江城银行(1024),充值完成,43,/,/
2026-03-05 10:00:04,转入零钱通-来自零钱,/,/,/,¥50.00,零钱,支付成功,44,/,/
2026-03-06 10:00:05,零钱提现,江城银行(1024),/,/,¥100.00,江城银行(1024),提现已到账,45,/,服务费¥0.00
2026-03-07 10:00:06,零钱提现,江城银行(1024),/,/,¥20.10,江城银行(1024),提现已到账,46,/,服务费¥0.10`,
    gives: [
      'expense 35 江城银行信用卡(6688)',
      'income 8.88 微信',
      'transfer 200 江城银行(1024) > 微信',
      'transfer 50 微信 > 零钱通',
      'transfer 100 微信 > 江城银行(1024)',
      'transfer 20.1 微信 >',
    ],
  },
};
