import type { KnownLayout } from '../layout.js';

export const REVOLUT: KnownLayout = {
  name: { zh: 'Revolut', en: 'Revolut' },
  headings: ['Type', 'Product', 'Started Date', 'Completed Date', 'State'],
  positiveIs: 'income',
  fee: 'added',
  account: { name: 'Revolut', kind: 'bank' },
  rules: [
    // Pay from an employer arrives as a top-up too, "from" the payer.
    { when: { Type: /^top.?up$/i, Description: /^Payment from/i }, type: 'income' },
    { when: { Type: /^(?:top.?up|exchange)$/i }, type: 'transfer' },
    {
      when: { Type: /^transfer$/i, Description: /vault|pocket|savings|investment account|balance migration/i },
      type: 'transfer',
    },
    { when: { Product: /^(?!Current\W*$)(?<pocket>.*[\p{L}\d])/iu }, account: 'Revolut {pocket}' },
  ],
  sample: {
    text: `
Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance
TOPUP,Current,2026-03-01 08:00:01,2026-03-01 08:00:02,Top-up by *4321,200.00,0.00,EUR,COMPLETED,200.00
CARD_PAYMENT,Current,2026-03-02 08:00:01,2026-03-03 08:00:02,Bakery,-6.00,0.06,EUR,COMPLETED,193.94
EXCHANGE,Current,2026-03-04 08:00:01,2026-03-04 08:00:02,Exchanged to GBP,-50.00,0.00,EUR,COMPLETED,143.94
FEE,Current,2026-03-05 08:00:01,2026-03-05 08:00:02,Plan,0.00,3.99,EUR,COMPLETED,139.95
CARD_REFUND,Current,2026-03-06 08:00:01,2026-03-06 08:00:02,Bakery,2.00,0.00,EUR,COMPLETED,141.95`,
    gives: [
      'transfer 200 Revolut <',
      'expense 6 Revolut',
      'expense 0.06 Revolut',
      'transfer 50 Revolut >',
      'expense 3.99 Revolut',
      'refund 2 Revolut',
    ],
  },
};
