import type { KnownLayout } from '../layout.js';

export const CCB_CARD: KnownLayout = {
  name: { zh: '建设银行信用卡', en: 'China Construction Bank credit card' },
  headings: ['信用卡卡号', '入账金额', '交易描述'],
  account: { name: '', kind: 'card' },
  columns: { account: ['信用卡卡号'] },
  positiveIs: 'spending',
  sample: {
    text: `
中国建设银行信用卡交易明细
交易日,入账日,信用卡卡号,类型,入账币种,入账金额,交易描述
20260302,20260303,****6688,消费,人民币,48.00,某书店
20260305,20260305,****6688,退货,人民币,-18.00,某书店
20260320,20260320,****6688,存入,人民币,-30.00,手机银行还款`,
    gives: ['expense 48 6688', 'refund 18 6688', 'transfer 30 6688 <'],
  },
};
