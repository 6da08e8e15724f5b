import type { KnownLayout } from '../layout.js';

/**
 * 报销 is spending that is to be paid back, and 报销记录 is the money that came. A transfer's fee may not exceed its
 * amount, which suggests that the amount holds it.
 */
export const QIANJI: KnownLayout = {
  name: { zh: '钱迹', en: 'Qianji' },
  headings: ['时间', '类型', '账户1', '账户2'],
  family: 'book',
  currency: 'CNY',
  fee: 'withheld',
  columns: { category: ['二级分类', '分类'], tags: ['标签'] },
  rules: [
    { when: { 类型: /^(?:支出|报销)$/ }, type: 'expense', flow: 'out' },
    { when: { 类型: /^收入$/ }, type: 'income', flow: 'in' },
    { when: { 类型: /^(?:退款|报销记录)$/ }, type: 'refund', flow: 'in' },
    { when: { 类型: /^债务-利息支出$/ }, type: 'expense', flow: 'out' },
    { when: { 类型: /^债务-利息收入$/ }, type: 'income', flow: 'in' },
    { when: { 类型: /借入|收款/, 账户2: /^$/ }, flow: 'in' },
    { when: { 类型: /转账|还款|债务|借入|借出|收款/ }, type: 'transfer', flow: 'out', other: '{账户2}' },
    { when: { 账户1: /./ }, account: '{账户1}' },
  ],
  sample: {
    text: `
ID,时间,分类,二级分类,类型,金额,币种,账户1,账户2,备注,已报销,手续费,优惠券,记账者,账单标记,标签,账单图片,关联账单
q1,2026-03-02 12:00:00,三餐,午餐,支出,24,CNY,现金,,盖饭,,,,,,出差,,
q2,2026-03-03 12:00:00,三餐,午餐,退款,4,CNY,现金,,,,,,,,,,q1
q3,2026-03-04 12:00:00,其它,,还款,300,CNY,工资卡,信用卡,,,,,,,,,
q4,2026-03-05 12:00:00,其它,,债务-借入,50,CNY,现金,,,,,,,,,,`,
    gives: ['expense 24 现金', 'refund 4 现金', 'transfer 300 工资卡 > 信用卡', 'transfer 50 现金 <'],
  },
};
