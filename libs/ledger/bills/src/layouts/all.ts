import { ACTUAL } from './books/actual.js';
import { EZBOOKKEEPING } from './books/ezbookkeeping.js';
import { FIREFLY } from './books/firefly.js';
import { QIANJI } from './books/qianji.js';
import { SUISHOUJI } from './books/suishouji.js';
import { TALLYLINE } from './books/tallyline.js';
import { YNAB } from './books/ynab.js';
import { ABC_DEBIT } from './banks/abc-debit.js';
import { BOC_CARD } from './banks/boc-card.js';
import { BOC_DEBIT } from './banks/boc-debit.js';
import { BOCOM_CARD } from './banks/bocom-card.js';
import { BOCOM_DEBIT } from './banks/bocom-debit.js';
import { CATHAY_CARD } from './banks/cathay-card.js';
import { CCB_CARD } from './banks/ccb-card.js';
import { CCB_DEBIT } from './banks/ccb-debit.js';
import { CHASE_CARD } from './banks/chase-card.js';
import { CMB_CARD } from './banks/cmb-card.js';
import { CMB_DEBIT } from './banks/cmb-debit.js';
import { ICBC_CARD } from './banks/icbc-card.js';
import { ICBC_DEBIT } from './banks/icbc-debit.js';
import { ICBC_DEBIT_PDF } from './banks/icbc-debit-pdf.js';
import type { KnownLayout } from './layout.js';
import { ALIPAY_APP } from './wallets/alipay-app.js';
import { ALIPAY_WEB } from './wallets/alipay-web.js';
import { JD } from './wallets/jd.js';
import { MEITUAN } from './wallets/meituan.js';
import { PAYPAL } from './wallets/paypal.js';
import { PAYTM } from './wallets/paytm.js';
import { REVOLUT } from './wallets/revolut.js';
import { VENMO } from './wallets/venmo.js';
import { WECHAT } from './wallets/wechat.js';
import { WISE_HISTORY } from './wallets/wise-history.js';
import { WISE_STATEMENT } from './wallets/wise-statement.js';

/** The first whose headings are all there is taken. */
export const LAYOUTS: KnownLayout[] = [
  TALLYLINE,
  WECHAT,
  ALIPAY_APP,
  ALIPAY_WEB,
  JD,
  MEITUAN,
  PAYPAL,
  VENMO,
  REVOLUT,
  WISE_STATEMENT,
  WISE_HISTORY,
  PAYTM,
  ICBC_CARD,
  ICBC_DEBIT,
  ICBC_DEBIT_PDF,
  CCB_DEBIT,
  CCB_CARD,
  ABC_DEBIT,
  BOC_DEBIT,
  BOC_CARD,
  BOCOM_DEBIT,
  BOCOM_CARD,
  CMB_DEBIT,
  CMB_CARD,
  CATHAY_CARD,
  CHASE_CARD,
  SUISHOUJI,
  QIANJI,
  EZBOOKKEEPING,
  FIREFLY,
  YNAB,
  ACTUAL,
];
