const names = (list: string): string[] => list.split(',').map((name) => name.trim());

/**
 * What each column is called, in Chinese, English, German, French, Spanish, Italian, Dutch and Portuguese.
 * Earlier names win: the day of the purchase before the day it was booked, the amount billed before the amount abroad.
 * A row's stored identity is read from these columns, so a new name here can make an imported row look new. Prefer a layout.
 */
export const COLUMN_NAMES = {
  date: names(`交易日期, 交易日, 交易时间, 交易创建时间, 交易日期时间, 消费日期, 消费时间, 日期, 时间, 付款时间, 支付时间,
    交易成功时间, 创建时间, 记账日期, 记账日, 记账时间, 入账日期, 入账日, 入账时间, 账务日期, 发生时间, 消费日, 利用日,
    transaction date, trans date, tran date, txn date, date of transaction, purchase date, date, date time,
    date and time, started date, date started, created, created on, timestamp, booking date, posting date, post date,
    posted date, date posted, posted, run date, effective date, completed date, clearing date, payment date,
    buchungstag, buchungsdatum, buchung, belegdatum, datum, date opération, date d'opération, date de l'opération,
    dateop, date de comptabilisation, date comptable, fecha, fecha operación, fecha de operación, f operación, data,
    data operazione, data contabile, data movimento, transactiedatum, boekingsdatum, boekdatum, bokföringsdag, dato,
    value date, wertstellung, valutadatum, valuta, date de valeur, date valeur, fecha valor, f valor, data valuta`),
  time: names('交易时间, 时间, 记账时间, time, transaction time, uhrzeit, heure, hora'),
  amount:
    names(`记账金额, 入账金额, 人民币金额, 入账币种/金额, 清算金额, 结算金额, 实付金额, 金额, 交易金额, 发生额, 发生金额,
    收支金额, 收/支金额, 交易币种/金额, 订单金额, billing amount, billed amount, amount (total), amount, transaction amount,
    amt, net amount, net, value, betrag, umsatz, buchungsbetrag, montant, importe, monto, cantidad, importo, bedrag,
    transactiebedrag, valor, montante, belopp, beløb, kwota`),
  debit:
    names(`记账金额(支出), 交易金额(支出), 支出金额, 支出, 借方金额, 借方发生额, 借方, 支取金额, 支取, 转出金额, 消费金额, 提款金额, 提款,
    debit, debits, debit amount, amount debit, withdrawal, withdrawals, withdrawal amount, withdrawal amt, money out,
    paid out, out, outflow, funds out, spent, expense, expenses, charge, charges, cost, soll, ausgang, ausgaben,
    belastung, lastschrift, cargo, cargos, debe, addebiti, uscite, dare, af, debet, débito`),
  credit:
    names(`记账金额(收入), 交易金额(收入), 收入金额, 收入, 贷方金额, 贷方发生额, 贷方, 存入金额, 存入, 转入金额, 存款金额, credit,
    credits, credit amount, amount credit, deposit, deposits, deposit amount, deposit amt, money in, paid in, in,
    inflow, funds in, received, income, haben, eingang, einnahmen, gutschrift, abono, abonos, haber, accrediti, entrate,
    avere, bij, crédito`),
  direction:
    names(`收/支, 收支类型, 收支方向, 收入/支出, 借贷, 借贷标志, 借贷方向, 借贷状态, 资金流向, 交易方向, 方向, direction,
    debit/credit, credit/debit, dr/cr, cr/dr, d/c, credit debit indicator, debit credit indicator, debit or credit,
    in/out, income/expense, soll/haben, s/h, soll/haben-kennzeichen, af bij, sens`),
  kind: names(`交易类型, 类型, 业务类型, 交易名称, type, transaction type, trans type, details, buchungstext, umsatzart, umsatztyp,
    vorgang, posting text, mutatiesoort, type d'opération, tipo`),
  currency:
    names(`记账币种, 入账币种, 入账货币, 清算币种, 结算币种, 币种, 币别, 货币, 交易币种, 交易货币, 账户币种, 货币种类, billing currency, account currency, settlement currency, currency,
    currency code, ccy, transaction currency, währung, waehrung, devise, monnaie, monn, moneda, divisa, munt, moeda, valuta`),
  party:
    names(`交易对方, 商户名称, 商户, 商家, 交易场所, 对方户名, 对方名称, 对方账户名称, 对方账户名, 对方账号与户名, 对手信息, 交易地点,
    merchant, merchant name, payee, payee name, counter party, counterparty name, partner name, name, beneficiary,
    auftraggeber/empfänger, begünstigter/zahlungspflichtiger, beguenstigter/zahlungspflichtiger,
    begünstigter/auftraggeber, name zahlungsbeteiligter, zahlungsempfänger*in, zahlungsempfänger, empfänger,
    auftraggeber/begünstigter, bénéficiaire, naam/omschrijving, naam tegenpartij, naam`),
  description:
    names(`标题, 商品, 商品说明, 商品名称, 订单标题, 交易说明, 交易描述, 摘要, 交易摘要, 交易详情, 说明, 描述, 用途, 项目,
    title, description, transaction description, desc, description 1, description 2, narrative, narration, particulars,
    transaction details, details, transaction, transactions, item, text, reason, payment reference, verwendungszweck,
    vwz1, beschreibung, buchungstext, libellé, libellé opération, label, concepto, descripción, descrizione, causale,
    omschrijving, omschrijving-1, mededelingen, descrição`),
  note: names(
    '备注, 交易备注, 附言, 交易附言, 交易地点/附言, 客户摘要, remark, remarks, memo, note, notes, comment, notiz',
  ),
  category: names('交易分类, 分类, 类别, category, spending category, kategorie, catégorie, categoría, categorie'),
  status: names('交易状态, 当前状态, 状态, 订单状态, status, state, transaction status, statut, estado'),
  id: names(`tallyline id, 交易订单号, 交易单号, 交易号, 交易流水号, 流水号, transaction id, transaction number, fitid,
    n° de transaction, reference number`),
  order: names('商家订单号, 商户单号, 商户订单号'),
  account: names(`卡号, 卡号末四位, 卡号后四位, card no, card number, card, card member, account, account number,
    account no, auftragskonto, iban auftragskonto, rekening`),
  balance: names(`余额, 账户余额, 联机余额, 本次余额, balance, running balance, running bal, saldo, kontostand, solde`),
  means: names('收/付款方式'),
  refunded: names('成功退款'),
  changed: names('最近修改时间'),
  fee: names('服务费, 手续费, fee, fees'),
  // Only a layout gives these a column.
  otherAmount: [] as string[],
  otherCurrency: [] as string[],
  tags: [] as string[],
  opening: [] as string[],
  closing: [] as string[],
};

export type Role = keyof typeof COLUMN_NAMES;

/** What gives away a name that is not listed. Each is tried on the name in lower case, for a role that has no column. */
export const TELLTALES = {
  date: /\b(?:date|dt|fecha)\b|datum|日期|日付/,
  debit: /\b(?:debit|withdrawal)s?\b|支出|借方|支取|引出|出金/,
  credit: /\b(?:credit|deposit)s?\b|收入|贷方|存入|預入|入金/,
  amount: /\b(?:amount|amt|montant|importe)\b|betrag|金额|发生额|^(?:usd|cad|aud|nzd) ?\$?$/,
  balance: /\b(?:balance|bal)\b|余额|残高/,
} satisfies Partial<Record<Role, RegExp>>;

/** Names that speak of a payment's money or day, and hold something else. */
export const SOMETHING_ELSE =
  /\b(?:card|limit|flag|indicator|type|code|no|number|fees?|tax|vat|tip|rate|original|foreign|local|due|statement|total|currency|ccy)\b|币种|货币|外币|卡|标志|方向|手续费|额度|优惠|原|合计|到期/;

/** Headings of columns that have no role, and so no part in a row's identity. `a|b` is either. */
const either = (list: string): string => names(list).join('|');

export const BOOKING_DAY =
  either(`记账日期, 记账日, 银行记账日, 入账日期, 入账日, 账务日期, booking date, booked on, posting date,
  post date, posted date, date posted, posted, clearing date, completed date, date completed, buchungstag, buchungsdatum,
  date de comptabilisation, date comptable, data contabile, boekingsdatum, boekdatum`);

export const COUNTERPARTY_NUMBER =
  either(`对方账号, 对方账户, 对方卡号, 对方卡号/账号, 对方账号与户名, counterparty account,
  counterparty iban, partner iban, payee account number, iban zahlungsbeteiligter, kontonummer/iban, tegenrekening,
  tegenrekening iban/bban`);
