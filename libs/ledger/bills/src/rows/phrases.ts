/** What a row's own words say about it. They are the last evidence that is asked. */

export const REFUND =
  /退款|退货|退票|退费|冲正|消费撤销|\b(?:refund(?:ed)?|(?:purchase|card|pos|merchandise|item) return|reversal|chargeback|storno|retoure|remboursement|devoluci[oó]n|reembolso|rimborso|terugbetaling)\b|\brev:|erstattung/i;

/** In the bill's own column for the kind of payment, where "return" is no flight. */
export const REFUND_KIND = new RegExp(`${REFUND.source}|\\breturn(?:s|ed)?\\b|_refund`, 'i');

/** In the same column. */
export const PURCHASE_KIND = /消费|^(?:pos|sale|purchase|card.payment|kartenzahlung)$/i;

/** A wallet's kinds of payment that have no merchant. */
export const BETWEEN_PEOPLE = /转账|收款|红包/;

/** The state pays these, and no purchase is undone by them. */
export const TAX_REFUND = /退税|\b(?:tax|irs|hmrc)\b|steuer|finanzamt|imp[oô]ts/i;

/** Paying off a card, as either account shows it. The purchases are the spending, so this is none. */
export const CARD_REPAYMENT =
  /(?:信用卡|花呗|白条|月付|掌上生活).{0,12}还款|还款.{0,6}(?:信用卡|花呗)|还信用卡|自动(?:转[账帐])?还款|(?:credit ca?rd|\bcrd|\bcc) (?:auto ?pay|e-?pay|payment|pymt|pmt|bill)|\b(?:card|visa|mastercard|amex|american express|discover|barclaycard) (?:auto ?pay|e-?pay(?:ment)?|repayment|ach pmt|online pmt)|payment to .{0,20}card ending|kreditkartenabrechnung/i;

export const LOAN = /贷款|房贷|车贷|个贷/;

/** How a card's own statement thanks its holder. Between people, "thanks" comes with other words. */
export const THANKS_FOR_PAYMENT =
  /^\W*(?:(?:automatic|auto|autopay|online|mobile|internet|electronic|ach|direct debit|payment) )*(?:payment|pymt)\W+(?:received\W+)?thank(?: ?you)?\W*(?:mobile|web)?$|thank you for your payment|^\W*auto ?pay (?:pymt|payment)/i;

/** It names an account and no payer, as only a payment from one's own account does. */
export const FROM_AN_ACCOUNT = /^payment from (?:\w+ )?(?:account|checking|savings)\b/i;

/** Money coming in on a card, in words that no merchant's name has. */
export const REPAYMENT =
  /还款|\b(?:auto ?pay|payment received|direct debit|ach deposit|thank you|bocnet)\b|^\W*(?:\w+ )?(?:payment|pymt|pmt)\b|\b(?:payment|pymt|pmt)\W*$/i;

/** It only raises a doubt. The opposite row on another account makes a transfer, whatever the two are called. */
export const TRANSFER = /转[账帐存入出]|汇[款入]|存入|还款|提现|\b(?:transfer|xfer|tfr|umbuchung|übertrag)\b/i;

export const CASH = /取款|取现|\b(?:atm|cash withdrawal|geldautomat|bargeld\w*|retrait)\b/i;

/** A wallet's own money, by the way it goes. A phone's top-up goes out, and is spending. */
export const OWN_MONEY = {
  in: /(?:余额|零钱|快捷)提现|\b(?:top[- ]?up|add(?:ed)? (?:funds|money)|(?:money |cashback )?added to (?:\w+ )?(?:wallet|account))\b/i,
  out: /(?:余额|零钱)充值|\b(?:cash[- ]?out|(?:standard|instant) transfer|withdraw(?:al)? (?:funds )?to (?:a )?bank|wallet top[- ]?up)\b/i,
  either: /[结购]汇|\bcurrency (?:conversion|exchange)\b(?! (?:fee|charge))/i,
};

export const EARNINGS =
  /工资|薪|奖金|结息|存款利息|返现|刷卡金|\b(?:salary|payroll|wages?|paycheck|direct dep\w*|interest (?:earned|paid)|dividend|cash ?back|rewards?|gehalt|lohn|salaire|n[oó]mina|stipendio|salaris)\b/i;

export const SPENDING =
  /消费|取款|快捷支付|\b(?:purchase|pos|sale|atm|withdrawal|card payment|lastschrift|kartenzahlung|pr[eé]l[eè]vement|paiement|compra)\b/i;

/** Some Chinese cards write no signs, and begin a refund's description with this. */
export const LEADING_REFUND = /^(?:退货|退款)/;

export const CREDIT_CARD = /信用卡|贷记卡|credit card|kreditkarte/i;

/** A column that only credit cards have. */
export const CREDIT_CARD_COLUMN = /卡号[末后]四位|card ?(?:member|holder)/i;

/** A column that credit cards have, and some current accounts too. */
export const CARD_COLUMN = /(?<!bank |debit )\bcard\b/i;

/** Statuses under which no money has moved, or not yet. */
export const NOT_PAID =
  /失败|等待付款|待付款|待支付|未支付|退款关闭|已取消|已撤销|已过期|处理中|冻结|解冻|^已退还|\b(?:pending|declined|denied|failed|failure|cancell?ed|rejected|reverted|expired|void(?:ed)?|vorgemerkt|ausstehend|abgelehnt)\b|^(?:pre-?)?authori[sz](?:ation|ed)$/i;

/** Statuses under which money moved, and a row of its own should bring it back. */
export const UNDONE = /退款|退还|退回|退货|冲正|\b(?:refunded|reversed|returned|storniert)\b/i;

export const OPENING_BALANCE =
  /^(?:(?:opening|beginning|previous|starting|initial) balance|(?:balance )?brought forward|anfangssaldo|alter (?:kontostand|saldo)|saldo (?:anterior|inicial|iniziale)|上期余额|期初余额)/i;

export const CLOSING_BALANCE =
  /^(?:(?:closing|ending|final) balance|(?:balance )?carried forward|endsaldo|(?:neuer )?kontostand|neuer saldo|saldo finale?|本期余额|期末余额)/i;

const SUM = /^(?:(?:sub)?total|(?:debit |credit )?turnovers?|käive|apgrozījums|apyvarta|合计|总计)$/i;

export const BALANCE_ROW = new RegExp(
  [OPENING_BALANCE, CLOSING_BALANCE, SUM].map(({ source }) => source).join('|'),
  'i',
);
