import type { KnownLayout } from '../layout.js';

/** A payment that a card funded leaves the balance alone. */
export const VENMO: KnownLayout = {
  name: { zh: 'Venmo', en: 'Venmo' },
  headings: ['Datetime', 'From', 'To', 'Amount (total)'],
  family: 'wallet',
  positiveIs: 'income',
  currency: 'USD',
  fee: 'included',
  account: { name: 'Venmo', kind: 'wallet', aliases: ['Venmo balance'] },
  columns: { description: ['Note'], note: [], opening: ['Beginning Balance'], closing: ['Ending Balance'] },
  rules: [
    {
      when: { Type: /Transfer|Add Funds|Top.?up|Credit Card Payment/i },
      type: 'transfer',
      account: 'Venmo',
      party: '{Type}',
    },
    { when: { Type: /Refund/i }, type: 'refund' },
    // A charge goes from whoever asked for the money to whoever paid.
    { when: { Type: /Charge/, 'Amount (total)': /^[-(]/ }, party: '{From}' },
    { when: { Type: /Charge/ }, party: '{To}' },
    { when: { 'Amount (total)': /^[-(]/ }, party: '{To}' },
    { when: { 'Amount (total)': /^[-(]/, 'Funding Source': /./ }, account: '{Funding Source}' },
    { when: {}, party: '{From}' },
  ],
  sample: {
    text: `
Account Statement - (@sample)
,ID,Datetime,Type,Status,Note,From,To,Amount (total),Funding Source,Destination,Beginning Balance,Ending Balance
,,,,,,,,,,,$10.00,
,1,2026-03-02T18:00:01,Payment,Complete,Tickets,A Friend,The Holder,+ $40.00,,Venmo balance,,
,2,2026-03-03T18:00:02,Payment,Complete,Pizza,The Holder,A Friend,- $12.00,Visa *4321,,,
,3,2026-03-04T18:00:03,Standard Transfer,Issued,,,,- $30.00,,Elm Bank *1024,,
,,,,,,,,,,,,$20.00`,
    gives: ['income 40 Venmo', 'expense 12 Visa *4321', 'transfer 30 Venmo >'],
  },
};
