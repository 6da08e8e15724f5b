import type { KnownLayout } from '../layout.js';

/** The statement of one currency's balance. */
export const WISE_STATEMENT: KnownLayout = {
  name: { zh: 'Wise', en: 'Wise' },
  headings: ['TransferWise ID'],
  positiveIs: 'income',
  dateOrder: 'dmy',
  account: { name: 'Wise', kind: 'bank' },
  columns: { description: ['Description'], note: ['Payment Reference', 'Note'] },
  rules: [
    { when: { Description: /^Wise Charges/i }, type: 'expense' },
    { when: { 'TransferWise ID': /^BALANCE-/ }, type: 'transfer' },
    { when: { 'Transaction Details Type': /^(?:CONVERSION|MONEY_ADDED)$/ }, type: 'transfer' },
    { when: { Description: /^Topped up/i }, type: 'transfer' },
    { when: { 'TransferWise ID': /^CARD-/ }, type: 'expense' },
  ],
  sample: {
    text: `
TransferWise ID,Date,Amount,Currency,Description,Payment Reference,Running Balance,Payer Name,Payee Name,Merchant
CARD-3,04-03-2026,-8.00,EUR,Card transaction issued by Tram Co,,52.00,,,Tram Co
BALANCE-2,03-03-2026,-40.00,EUR,Converted 40.00 EUR to 34.00 GBP,,60.00,,,
TRANSFER-1,02-03-2026,100.00,EUR,Received money from A Client,Invoice 4,100.00,A Client,,`,
    gives: ['expense 8 Wise', 'transfer 40 Wise >', 'income 100 Wise'],
  },
};
