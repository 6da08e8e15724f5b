import type { KnownLayout, Verdict } from '../layout.js';

const OWN = /^(?:Asset|Default|Loan|Debt|Mortgage)/i;
const OUTSIDE = /^(?:Expense|Revenue|Cash|Initial balance|Reconciliation|Liability credit)/i;

const ARRIVES: Verdict = { flow: 'in', account: '{destination_name}', party: '{source_name}', other: '' };
const LEAVES: Verdict = { flow: 'out', account: '{source_name}', party: '{destination_name}', other: '' };
const BETWEEN: Verdict = { type: 'transfer', flow: 'out', account: '{source_name}', other: '{destination_name}' };

/** Money always goes from the source to the destination, whatever its sign. */
export const FIREFLY: KnownLayout = {
  name: { zh: 'Firefly III', en: 'Firefly III' },
  headings: ['type', 'source_name', 'destination_name', 'currency_code'],
  family: 'book',
  positiveIs: 'either',
  columns: { tags: ['tags'], otherAmount: ['foreign_amount'], otherCurrency: ['foreign_currency_code'] },
  rules: [
    { when: { type: /^(?:Opening balance|Reconciliation|Liability credit)$/i }, type: 'transfer' },
    { when: { source_type: OUTSIDE }, ...ARRIVES },
    { when: { destination_type: OUTSIDE }, ...LEAVES },
    // Between two accounts of the user's, such as a payment on a loan.
    { when: { source_type: OWN, destination_type: OWN }, ...BETWEEN },
    { when: { type: /^Transfer$/i }, ...BETWEEN },
    { when: { type: /^Deposit$/i }, ...ARRIVES },
    { when: { type: /^Withdrawal$/i }, ...LEAVES },
    { when: { source_name: /initial balance|reconciliation/i }, ...ARRIVES },
    { when: {}, ...LEAVES },
  ],
  sample: {
    text: `
type,amount,foreign_amount,currency_code,foreign_currency_code,description,date,source_name,source_type,destination_name,destination_type,category,tags
Opening balance,-800.00,,EUR,,Start,2026-03-01T00:00:00+01:00,Start of Giro,Initial balance account,Giro,Asset account,,
Withdrawal,-14.00,,EUR,,Bread,2026-03-02T09:00:00+01:00,Giro,Asset account,Bakery,Expense account,Groceries,"home,weekly"
Deposit,90.00,,EUR,,Lesson,2026-03-03T09:00:00+01:00,A Pupil,Revenue account,Giro,Asset account,Teaching,
Withdrawal,-200.00,,EUR,,Instalment,2026-03-04T09:00:00+01:00,Giro,Asset account,Car loan,Loan,,`,
    gives: ['transfer 800 Giro <', 'expense 14 Giro', 'income 90 Giro', 'transfer 200 Giro > Car loan'],
  },
};
