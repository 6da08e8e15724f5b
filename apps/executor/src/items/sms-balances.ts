import { DateTime } from 'luxon';
import { digitsOf, formatMoney, MAX_AMOUNT_MINOR, toMinor } from '#ledger/money';
import { type Call, Injectable, inLanguage } from '#toolkit';
import type { StatedBalance } from '../balances/account-balance.js';
import { balanceInWords } from '../accounts/account-words.js';
import type { Placing } from '../accounts/entry-placing.js';
import { StatedBalances } from '../balances/stated-balances.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import type { EntryFacts } from '../core/entry/entry.js';
import { serverDay } from '../wording/period.js';
import { commas, labelled } from '../wording/phrases.js';
import { balanceInSms, type SmsBalance } from './balance-in-sms.js';

/** States the balance that a bank's message gives, as of just after the message's own payment. */
@Injectable()
export class SmsBalances {
  constructor(private readonly statedBalances: StatedBalances) {}

  /** Undefined where the message gives no balance that can be trusted. */
  async place(
    sms: string,
    facts: EntryFacts,
    book: Book,
    call: Call,
  ): Promise<(Placing & { effect?: Effect }) | undefined> {
    const [said, account, { date }] = [balanceInSms(sms), subjectOf(sms, facts, book), facts];
    if (!said || !account || account.currency !== facts.currency || date > serverDay(call)) return undefined;
    const amountMinor = minorIn(said, account);
    if (amountMinor === undefined) return undefined;

    const rows = await this.statedBalances.rowsOf(book, account.key, date, date);
    const later = rows.find(({ value }) => isLater(value, said, date, call))?.value;
    // Messages arrive in any order, and a later balance includes this payment.
    if (later) return { typedAt: later.since === undefined ? undefined : later.since - 1 };
    const stated = { account: account.key, date, amountMinor, since: book.seq + 1, time: said.time };
    const done = inLanguage(call.locale, '已记下短信里的余额', "Noted the message's balance");
    const effect = await this.statedBalances.stating(book, stated);
    const words = [
      balanceInWords({ account, balance: amountMinor }, call.locale),
      replacedInWords(effect, account, call.locale),
    ];
    return { typedAt: book.seq, effect, note: labelled(call.locale, done, commas(call.locale, words)) };
  }
}

/** The account that the message is about. A card's "balance" may be what is owed or what is left, so it is not taken. */
function subjectOf(sms: string, { lines }: EntryFacts, book: Book): AccountRecord | undefined {
  const named = lines.flatMap(({ account, isAssumed }) => (account && !isAssumed ? book.accounts.of(account) : []));
  const byDigits = named.filter(({ last4 }) => last4 && sms.includes(last4));
  const [only, another] = byDigits.length > 0 ? byDigits : named.filter(({ kind }) => kind !== 'cash');
  const isItsOwn = only && !another && (byDigits.length > 0 || !only.last4);
  return isItsOwn && (only.kind === 'bank' || only.kind === 'wallet') ? only : undefined;
}

function minorIn({ amount, currency }: SmsBalance, account: AccountRecord): number | undefined {
  const digits = digitsOf(account.currency);
  const fits =
    Math.abs(Number(amount)) * 10 ** digits < MAX_AMOUNT_MINOR && (digits >= 2 || Number.isInteger(Number(amount)));
  return fits && (currency ?? account.currency) === account.currency
    ? toMinor(Number(amount), account.currency)
    : undefined;
}

/** Between two messages their times decide. What a person or a bill has stated gives way only to a later one of today. */
function isLater({ time, since, at }: StatedBalance, said: SmsBalance, date: string, call: Call): boolean {
  if (time !== undefined) return said.time !== '' && time > said.time;
  if (date < serverDay(call) || since === undefined) return true;
  const saidAt = DateTime.fromISO(said.time ? `${date}T${said.time}` : call.now, { zone: call.timeZone });
  return at !== undefined && Date.parse(at) > saidAt.toMillis();
}

/** A day has one balance, so a figure that a person gave does not go unmentioned. */
function replacedInWords(
  { before }: Effect<StatedBalance>,
  { currency }: AccountRecord,
  locale: string,
): string | undefined {
  if (!before || before.time !== undefined) return undefined;
  const amount = formatMoney(before.amountMinor, currency, locale);
  return inLanguage(locale, `取代今天早些时候记下的 ${amount}`, `in place of the ${amount} stated earlier today`);
}
