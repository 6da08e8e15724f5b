import type { KnownLayout } from '../layout.js';

export const EZBOOKKEEPING: KnownLayout = {
  name: { zh: 'ezBookkeeping', en: 'ezBookkeeping' },
  headings: ['Time', 'Type', 'Sub Category', 'Account', 'Account2'],
  family: 'book',
  columns: {
    date: ['Time'],
    amount: ['Amount'],
    category: ['Sub Category', 'Category'],
    tags: ['Tags'],
    otherAmount: ['Account2 Amount'],
    otherCurrency: ['Account2 Currency'],
  },
  rules: [
    { when: { Type: /^Balance Modification$/i }, type: 'transfer', flow: 'in' },
    { when: { Type: /^Transfer$/i }, type: 'transfer', flow: 'out', other: '{Account2}' },
    { when: { Type: /^Expense$/i }, type: 'expense', flow: 'out' },
    { when: { Type: /^Income$/i }, type: 'income', flow: 'in' },
    { when: { Account: /./ }, account: '{Account}' },
  ],
  sample: {
    text: `
Time,Timezone,Type,Category,Sub Category,Account,Account Currency,Amount,Account2,Account2 Currency,Account2 Amount,Geographic Location,Tags,Description
2026-03-01 08:00:00,+01:00,Balance Modification,,,Giro,EUR,700.00,,,,,,
2026-03-02 12:00:00,+01:00,Expense,Food,Lunch,Giro,EUR,11.00,,,,,Work;Trip,Soup
2026-03-03 12:00:00,+01:00,Expense,Food,Lunch,Giro,EUR,-3.00,,,,,,Soup was cold
2026-03-04 12:00:00,+01:00,Transfer,General,Exchange,Giro,EUR,100.00,Dollars,USD,108.00,,,`,
    gives: ['transfer 700 Giro <', 'expense 11 Giro', 'refund 3 Giro', 'transfer 100 Giro > Dollars'],
  },
};
