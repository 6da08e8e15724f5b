import type { KnownLayout } from '../layout.js';

/** Its 消費金額 is the price abroad, which the general reader takes for the debit. */
export const CATHAY_CARD: KnownLayout = {
  name: { zh: '国泰世华信用卡', en: 'Cathay United Bank credit card' },
  headings: ['消費日', '新臺幣金額', '卡號/行動末四碼'],
  currency: 'TWD',
  account: { name: '', kind: 'card' },
  columns: { amount: ['新臺幣金額'], debit: [] },
  positiveIs: 'spending',
  rules: [
    { when: { 交易說明: /^上期帳單總額/ }, skip: 'not_a_payment' },
    { when: { 交易說明: /繳款/, 新臺幣金額: /[-−(]/ }, type: 'transfer' },
  ],
  sample: {
    text: `
2026/03信用卡對帳單
消費日,交易說明,新臺幣金額,卡號/行動末四碼,消費國家/幣別,消費金額,入帳起息日,折算日
−,上期帳單總額,900,−,−,−,−,−
03/02,自動轉帳繳款,-900,6688,−,−,03/02,−
02/20,巷口書店,450,6688,TW / TWD,−,02/23,−
02/21,NORTH BOOKS,320,6688,US / USD,10.00,02/24,02/23`,
    gives: ['transfer 900 <', 'expense 450', 'expense 320'],
  },
};
