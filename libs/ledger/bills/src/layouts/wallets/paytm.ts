import type { KnownLayout } from '../layout.js';

export const PAYTM: KnownLayout = {
  name: { zh: 'Paytm', en: 'Paytm' },
  headings: ['Activity', 'Source/Destination', 'Wallet Txn ID'],
  family: 'wallet',
  currency: 'INR',
  dateOrder: 'dmy',
  account: { name: 'Paytm', kind: 'wallet' },
  columns: { kind: ['Activity'], party: ['Source/Destination'] },
  rules: [
    { when: { Activity: /^(?!.*cashback).*added to|to bank|on hold/i }, type: 'transfer' },
    { when: { Activity: /refund|restored/i }, type: 'refund' },
  ],
  sample: {
    text: `
Date,Activity,Source/Destination,Wallet Txn ID,Comment,Debit,Credit,Transaction Breakup,Status
03/03/2026 10:00:02,Paid for order,Metro Order #2,32,,60,,,SUCCESS
02/03/2026 10:00:01,Added to Paytm Wallet,Paytm Order #1,31,,,500,,SUCCESS`,
    gives: ['expense 60 Paytm', 'transfer 500 Paytm <'],
  },
};
