import type { KnownLayout } from '../layout.js';

/** The ledger's own export. `own-export.ts` reads the columns that no other bill has. */
export const TALLYLINE: KnownLayout = {
  name: { zh: 'Tallyline', en: 'Tallyline' },
  headings: ['Tallyline ID'],
  family: 'book',
  columns: { direction: ['类型|Type'], balance: [] },
  sample: {
    text: `
Date,Type,Category,Amount,Currency,Title,Remark,Tallyline ID,Account,Account kind,To account
2026-03-02,Expense,Food,12.50,USD,Lunch,,tl-65f000000000000000000001,Purse,cash,
2026-03-03,Transfer,Transfers,40.00,USD,Cash,,tl-65f000000000000000000002,Checking,bank,Purse`,
    gives: ['expense 12.5 Purse', 'transfer 40 Checking > Purse'],
  },
};
