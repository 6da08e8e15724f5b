import type { KnownLayout } from '../layout.js';
import { byMeans } from './by-means.js';

const NEUTRAL = /^(?:不计收支|其他|)$/;

export const ALIPAY_APP: KnownLayout = {
  name: { zh: '支付宝', en: 'Alipay' },
  headings: ['收/支', '商品说明'],
  family: 'wallet',
  currency: 'CNY',
  account: { name: '支付宝', kind: 'wallet', aliases: ['余额', '账户余额'] },
  rules: [
    { when: { '收/支': NEUTRAL, 商品说明: /^余额宝.*收益发放/ }, type: 'income', flow: 'in', account: '余额宝' },
    {
      when: { '收/支': NEUTRAL, 商品说明: /^余额宝.*转入|^转账收款到余额宝/, '收/付款方式': /^余额宝$/ },
      type: 'transfer',
      flow: 'in',
    },
    { when: { '收/支': NEUTRAL, 商品说明: /^余额宝.*转入|^转账收款到余额宝/ }, other: '余额宝' },
    { when: { '收/支': NEUTRAL, 商品说明: /^余额宝-转出到余额/ }, account: '余额宝', other: '余额' },
    { when: { '收/支': NEUTRAL, 商品说明: /^余额宝-转出/ }, account: '余额宝' },
    { when: { '收/支': NEUTRAL, 商品说明: /^(?:余额)?提现/ }, account: '余额' },
    { when: { '收/支': NEUTRAL, 商品说明: /^(?:余额)?充值/ }, other: '余额' },
    { when: { '收/支': NEUTRAL, 商品说明: /^(?!退款).*(?:卖出|赎回|分红)/ }, type: 'transfer', flow: 'in' },
    { when: { 商品说明: /^花呗.{0,4}还款/ }, other: '花呗' },
    ...byMeans('收/付款方式'),
  ],
  sample: {
    text: `
交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注
2026-03-02 10:00:01,日用百货,杂货铺,/,台灯,支出,60.00,花呗&红包,交易成功,71,T1,
2026-03-03 10:00:02,投资理财,余额宝,/,余额宝-单次转入,不计收支,300.00,余额,交易成功,72,,
2026-03-04 10:00:03,投资理财,某基金,/,某混合基金-卖出至余额宝,不计收支,99.00,余额宝,交易成功,73,,
2026-03-05 10:00:04,信用借还,花呗,/,花呗主动还款-3月账单,不计收支,60.00,江城银行储蓄卡(1024),还款成功,74,,
2026-03-06 03:00:05,投资理财,某基金,/,余额宝-2026.03.05-收益发放,不计收支,0.42,余额宝,交易成功,75,,`,
    gives: [
      'expense 60 花呗',
      'transfer 300 支付宝 > 余额宝',
      'transfer 99 余额宝 <',
      'transfer 60 江城银行储蓄卡(1024) > 花呗',
      'income 0.42 余额宝',
    ],
  },
};
