export { digitsOf, MAX_AMOUNT_MINOR, MAX_SUM_MINOR, toMajor, toMinor } from './amounts.js';
export { CURRENCIES, isCurrency } from './currencies.js';
export { formatMoney } from './format-money.js';
export { MoneyError, type MoneyFault } from './money-error.js';
