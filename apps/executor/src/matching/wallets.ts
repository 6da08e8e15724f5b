/** How banks' statements, and users, name the wallets that pass payments on to a card. */
const NAMES = {
  wechat: /财付通|微信|tenpay|we ?chat/gi,
  alipay: /支付宝|alipay/gi,
  paypal: /paypal/gi,
  venmo: /venmo/gi,
};

export type Brand = keyof typeof NAMES;

const BRANDS = Object.keys(NAMES) as Brand[];

export const brandIn = (text: string): Brand | undefined => BRANDS.find((brand) => text.search(NAMES[brand]) >= 0);

/** Their bills may list a purchase without the card that funded it. */
export const hidesFunding = (brand?: Brand): boolean => brand === 'paypal' || brand === 'venmo';

/** Whether a statement gives only the wallet where the merchant should be, as in "财付通-微信支付". */
export function namesOnlyWallet(merchant: string): boolean {
  const brand = brandIn(merchant);
  return Boolean(brand) && !/\p{L}/u.test(merchant.replace(NAMES[brand!], '').replace('支付', ''));
}
