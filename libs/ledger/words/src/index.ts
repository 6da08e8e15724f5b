export { CURRENCY_TALK } from './currencies.js';
export { currencyNamed, LEDGER_VOCABULARY, readMessage } from './vocabulary.js';
