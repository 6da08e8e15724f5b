import type { Rule } from '../layout.js';

/** A row is on whatever paid, which the column names first, before any coupon. With nothing there, it is on the wallet. */
export const byMeans = (heading: string): Rule[] => [
  { when: { [heading]: /&/ }, hasCoupon: true },
  { when: { 备注: /已优惠/ }, hasCoupon: true },
  // Another wallet paid, from an account that only its own bill names.
  { when: { [heading]: /^(?:微信|支付宝|云闪付|Apple Pay)(?:支付)?(?:$|-)/i }, account: '' },
  // What follows a card's digits, such as a number of instalments, is no part of its name.
  { when: { [heading]: /^(?<means>[^&]*?[(（]\d{4}[)）]|[^&]+)/ }, account: '{means}' },
];
