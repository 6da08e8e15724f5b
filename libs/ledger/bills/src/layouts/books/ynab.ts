import type { KnownLayout } from '../layout.js';

/** The register of a plan's export. */
export const YNAB: KnownLayout = {
  name: { zh: 'YNAB', en: 'YNAB' },
  headings: ['Account', 'Flag', 'Payee', 'Outflow', 'Inflow'],
  family: 'book',
  columns: { category: ['Sub Category|Category'], tags: ['Flag'] },
  rules: [
    { when: { Payee: /^Transfer ?: (?<to>.+)/ }, type: 'transfer', half: true, other: '{to}' },
    { when: { Payee: /^(?:Starting Balance|(?:Reconciliation|Manual) Balance Adjustment)$/ }, type: 'transfer' },
    {
      when: { Category: /Ready to Assign|To be Budgeted|Available (?:this|next) month|^Uncategorized$|^$/i },
      category: '',
      type: 'income',
    },
    // Money that comes into a category of spending goes against it.
    { when: {}, type: 'expense', account: '{Account}' },
  ],
  sample: {
    text: `
Account,Flag,Date,Payee,Category Group/Category,Category Group,Category,Memo,Outflow,Inflow,Cleared
Checking,,03/13/2026,Starting Balance,Inflow: Ready to Assign,Inflow,Ready to Assign,,$0.00,$600.00,Cleared
Visa,Red,03/14/2026,Grocer,Needs: Groceries,Needs,Groceries,,$45.00,$0.00,Cleared
Visa,,03/15/2026,Grocer,Needs: Groceries,Needs,Groceries,,$0.00,$5.00,Cleared
Visa,,03/16/2026,Transfer : Checking,,,,,$0.00,$40.00,Cleared
Checking,,03/16/2026,Transfer : Visa,,,,,$40.00,$0.00,Cleared
Checking,,03/17/2026,An Employer,Inflow: Ready to Assign,Inflow,Ready to Assign,,$0.00,$900.00,Uncleared`,
    gives: [
      'transfer 600 Checking <',
      'expense 45 Visa',
      'refund 5 Visa',
      'transfer 40 Checking > Visa',
      'income 900 Checking',
    ],
  },
};
