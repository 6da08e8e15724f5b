import type { KnownLayout } from '../layout.js';

export const CCB_DEBIT: KnownLayout = {
  name: { zh: '建设银行储蓄卡', en: 'CCB debit card' },
  headings: ['摘要', '交易地点/附言', '对方账号与户名'],
  currency: 'CNY',
  account: { name: '', kind: 'bank' },
  positiveIs: 'income',
  columns: { kind: ['摘要'], description: ['交易地点/附言'], note: [] },
  rules: [{ when: { 对方账号与户名: /\/(?<name>.+)$/ }, party: '{name}' }],
  sample: {
    text: `
卡号/账号:6200000000001024
序号,摘要,币别,钞汇,交易日期,交易金额,账户余额,交易地点/附言,对方账号与户名
1,消费,人民币元,钞,20260302,-18.00,982.00,财付通-包子铺,Z***0010/包子铺
2,消费退货,人民币元,钞,20260303,6.00,988.00,财付通-包子铺,Z***0010/包子铺`,
    gives: ['expense 18 1024', 'refund 6 1024'],
  },
};
