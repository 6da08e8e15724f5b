import type { KnownLayout } from '../layout.js';

const KIND = 'Type|Typ|Description|Beschreibung';

/** Top-ups, cash-outs, conversions, and money that is held for a while. */
const OWN_MONEY =
  /Deposit|Add Funds|^Charge From|Withdraw|(?:Standard|Instant|Bank) Transfer|Transfer (?:to|from)|Currency Conversion|\bHold\b|Release|Buyer Credit Payment|Bankgutschrift|Gutschrift auf Kreditkarte|Abbuchung(?! .*Zahlung)|Währungsumrechnung|Einbehalt/i;

/** A row counts for what it did to the balance, so a sale comes in less PayPal's fee. */
export const PAYPAL: KnownLayout = {
  name: { zh: 'PayPal', en: 'PayPal' },
  headings: ['TimeZone|Zeitzone', 'Name', 'Gross|Brutto|Balance|Guthaben|Receipt ID'],
  family: 'wallet',
  positiveIs: 'income',
  fee: 'included',
  listsFunding: true,
  account: { name: 'PayPal', kind: 'wallet' },
  columns: {
    amount: ['Net|Netto|Total|Amount|Betrag'],
    balance: ['Balance|Guthaben'],
    kind: [KIND],
    description: ['Item Title|Artikelbezeichnung|Subject|Betreff'],
  },
  rules: [
    { when: { 'Auswirkung auf Guthaben': /^Memo$/ }, skip: 'not_paid' },
    {
      when: {
        [KIND]: /^(?:General |Void of |Re)?authori[sz]ation$|^Order$|Shopping Cart Item|^Allgemeine Autorisierung/i,
      },
      skip: 'not_paid',
    },
    // The balance counts money from a bank while it is still on its way.
    { when: { [KIND]: /Bank Deposit|Bankgutschrift/i, Status: /Pending|Ausstehend/ }, isPaid: true },
    { when: { [KIND]: OWN_MONEY }, type: 'transfer' },
    { when: { [KIND]: /Refund|Reversal|Rückzahlung/i }, type: 'refund' },
  ],
  sample: {
    text: `
Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID,Balance
03/14/2026,09:00:01,PDT,Kite Shop,General Authorization,Completed,USD,-25.00,0.00,-25.00,A1,0.00
03/15/2026,09:00:02,PDT,Kite Shop,Express Checkout Payment,Completed,USD,-25.00,0.00,-25.00,A2,-25.00
03/15/2026,09:00:02,PDT,,Bank Deposit to PP Account,Pending,USD,25.00,0.00,25.00,A3,0.00
03/16/2026,09:00:03,PDT,A Buyer,Website Payment,Completed,USD,50.00,-1.75,48.25,A4,48.25
03/17/2026,09:00:04,PDT,Kite Shop,Payment Refund,Completed,USD,5.00,0.00,5.00,A5,53.25
03/18/2026,09:00:05,PDT,,General Withdrawal,Completed,USD,-53.25,0.00,-53.25,A6,0.00`,
    gives: [
      'expense 25 PayPal',
      'transfer 25 PayPal <',
      'income 48.25 PayPal',
      'refund 5 PayPal',
      'transfer 53.25 PayPal >',
    ],
  },
};
