import type { KnownLayout } from '../layout.js';

/** A transfer's payee is the other account, or empty. A split's whole has the amount 0, and a row for each share. */
export const ACTUAL: KnownLayout = {
  name: { zh: 'Actual', en: 'Actual' },
  headings: ['Account', 'Payee', 'Notes', 'Category', 'Amount', 'Split_Amount|Cleared'],
  family: 'book',
  positiveIs: 'income',
  hasSignedCategories: true,
  rules: [
    { when: { Payee: /^Starting Balance$/ }, type: 'transfer' },
    { when: { Notes: /^Reconciliation balance adjustment/ }, type: 'transfer' },
    { when: { Payee: /./ }, half: true, other: '{Payee}' },
    { when: { Category: /^$/ }, half: true },
    { when: {}, account: '{Account}' },
  ],
  sample: {
    text: `
Account,Date,Payee,Notes,Category,Amount,Split_Amount,Cleared
Checking,2026-03-01,Starting Balance,,Starting Balances,600,0,Cleared
Checking,2026-03-02,Market,(SPLIT INTO 2) ,,0,-30,Cleared
Checking,2026-03-02,Market,(SPLIT 1 OF 2) ,Food,-20,0,Cleared
Checking,2026-03-02,Market,(SPLIT 2 OF 2) ,Home,-10,0,Cleared
Checking,2026-03-03,Market,,Home,4,0,Cleared
Checking,2026-03-04,Savings,,,-100,0,Cleared
Savings,2026-03-04,Checking,,,100,0,Not cleared`,
    gives: [
      'transfer 600 Checking <',
      'expense 20 Checking',
      'expense 10 Checking',
      'refund 4 Checking',
      'transfer 100 Checking > Savings',
    ],
  },
};
