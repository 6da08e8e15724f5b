import type { KnownLayout } from '../layout.js';

/** Its monthly PDF. */
export const CHASE_CARD: KnownLayout = {
  name: { zh: 'Chase 信用卡', en: 'Chase credit card' },
  headings: ['Date of Transaction', 'Merchant Name or Transaction Description'],
  currency: 'USD',
  dateOrder: 'mdy',
  account: { name: '', kind: 'card' },
  columns: { description: ['Merchant Name or Transaction Description'] },
  positiveIs: 'spending',
  sample: {
    text: `
Date of Transaction,Merchant Name or Transaction Description,$ Amount
2026-03-02,AUTOMATIC PAYMENT - THANK YOU,-80.00
2026-03-04,CORNER BAKERY,12.50`,
    gives: ['transfer 80 <', 'expense 12.5'],
  },
};
