import type { KnownLayout } from '../layout.js';

/** All currencies in one list. A row has a source and a target, of which the holder is one or both. */
export const WISE_HISTORY: KnownLayout = {
  name: { zh: 'Wise', en: 'Wise' },
  headings: ['Direction', 'Source amount (after fees)', 'Target amount (after fees)'],
  source: 'wise',
  family: 'wallet',
  fee: 'added',
  account: { name: 'Wise', kind: 'bank' },
  columns: {
    amount: ['Source amount (after fees)'],
    currency: ['Source currency'],
    fee: ['Source fee amount'],
    otherAmount: ['Target amount (after fees)'],
    otherCurrency: ['Target currency'],
    description: ['Reference'],
  },
  rules: [
    { when: { Status: /^REFUNDED$/i, ID: /^TRANSFER/ }, skip: 'not_paid' },
    { when: { Direction: /^NEUTRAL$/i }, other: 'Wise' },
    { when: { Direction: /^IN$/i, ID: /^CARD/ }, type: 'refund' },
    { when: { Direction: /^IN$/i }, party: '{Source name}', isOnOtherSide: true },
    { when: {}, party: '{Target name}' },
  ],
  sample: {
    text: `
ID,Status,Direction,Created on,Source fee amount,Source name,Source amount (after fees),Source currency,Target name,Target amount (after fees),Target currency,Reference
CARD_TRANSACTION-3,COMPLETED,OUT,2026-03-04 10:00:01,0.05,The Holder,8.00,EUR,Tram Co,6.80,GBP,
BALANCE_TRANSACTION-2,COMPLETED,NEUTRAL,2026-03-03 10:00:01,0.00,The Holder,40.00,EUR,The Holder,34.00,GBP,
TRANSFER-1,COMPLETED,IN,2026-03-02 10:00:01,1.00,A Client,110.00,USD,The Holder,100.00,EUR,Invoice 4`,
    gives: ['expense 8 Wise', 'expense 0.05 Wise', 'transfer 40 Wise > Wise', 'income 100 Wise'],
  },
};
