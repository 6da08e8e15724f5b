import { exact, type Reading } from '#language';
import type { Book } from '../book.js';
import { form, words, type Phrase } from '../grammar/phrase.js';
import { PAID, RECORD, SOMEONE, VERB } from '../grammar/vocabulary.js';
import { nameFrom, passAside } from './asides.js';
import { readBalance } from './balances.js';
import { clausesOf, cutAtAmounts } from './cut.js';
import { isPlain, readEntry, thingIn } from './entries.js';
import { readLoan } from './loans.js';
import { addPart, gatherParts, splitOffPart } from './parts.js';
import { applyRemark, employerIn } from './remarks.js';
import { sharingIn, withoutSharing } from './sharing.js';
import type { Fact } from './fact.js';
import { readExchange, readTransfer } from './transfers.js';

const CORRECTING = words`(?:[哦啊噢呃]?不[对是]?)+|[说记写打]?错了|更正|\b(?:i meant?|no wait|wait no|wait|sorry|actually|oops|correction|make that|no)\b`;
const ONLY_CORRECTING = form`${CORRECTING}`;
const CORRECTION = words`^(?!(?:不是|not )¤)${CORRECTING} ?(?:应该)?(?:是|it was )?`;
const WHOLE_BILL = /共|先付|垫|total/;
const OWN_PART = /我[出摊]|那份|每人|人均|\bmy (?:share|half|part)/;
const FROM_A_PERSON = words`${SOMEONE}|[他她]|\b(?:paid|sent|gave|venmoed) me\b`;
const PAID_AMOUNT = words`${PAID} ?¤`;
const PART_PAYMENT = /[定订]金|首付|尾款|付¤|down payment/;
const POINTS_BACK = /它|\b(?:it|them|mine|ones?)\b/;
/** A shop's offer, of which neither amount was paid. */
const OFFER = /^满¤减¤$/;

/** Reads a message's clauses in order. Each opens a fact, says more about the last, or is an aside. */
class Reader {
  readonly facts: Fact[] = [];
  /** Some words of the message were not read. */
  unread = false;
  /** The clauses without an amount since the last one that had one. */
  private readonly asides: Phrase[] = [];
  private correcting = false;
  /** Words for sharing that have no entry yet. */
  private shared?: Phrase;

  constructor(
    private readonly book: Book,
    private readonly asked: boolean,
  ) {}

  read(clauses: Phrase[]): void {
    for (const clause of clauses) {
      const exchange = readExchange(clause, this.book);
      if (exchange) this.add(exchange);
      else if (!clause.has(OFFER)) cutAtAmounts(clause).forEach((phrase) => this.take(phrase));
      else if (this.last) this.last.open ??= 'listed';
    }
    if (this.last) this.passAsides(this.last);
    this.unread ||= this.shared !== undefined;
  }

  private get last(): Fact | undefined {
    return this.facts.at(-1);
  }

  private take(whole: Phrase): void {
    const before = this.last;
    if (whole.has(ONLY_CORRECTING)) {
      // With nothing before it, it corrects an earlier message, and a new entry would count the money twice.
      this.unread ||= !before;
      this.correcting = true;
      return;
    }
    // After several amounts, 记一笔 may ask for them as one entry.
    this.unread ||= whole.text === '记一笔' && this.facts.length > 1;
    const unshared = withoutSharing(whole);
    const phrase = (unshared ?? whole).without(RECORD);
    const onlyShares = unshared && before && !phrase.has(/¤/) && this.asides.length === 0;
    if (phrase.text && !onlyShares) this.takeWords(phrase);
    if (unshared) this.shared = whole;
    if (this.shared && this.last && this.asides.length === 0)
      this.share(this.last, this.shared, this.last !== before && whole);
  }

  /** Words for sharing go with the entry in their own clause, or the one before, or else the next. */
  private share(entry: Fact, shared: Phrase, opening: Phrase | false): void {
    entry.sharing ??= { others: [] };
    entry.phrase = entry.phrase.plus(shared);
    if (entry.phrase.has(/我先?垫/)) entry.type ??= 'expense';
    // After the words for sharing, an amount is often the user's own part already: 午饭AA，35.
    const mayBeOwn = opening && !opening.has(/¤.*(?:aa|[摊分半])|split/) && !entry.phrase.has(WHOLE_BILL);
    const isOwn = opening && opening.has(OWN_PART);
    if (isOwn || mayBeOwn) entry.sharing.own = entry.amount;
    if (isOwn) entry.open = undefined;
    entry.doubtful ||= entry.type !== 'expense' || !isPlain(withoutSharing(shared)!) || (mayBeOwn && !isOwn);
    this.shared = undefined;
  }

  private takeWords(phrase: Phrase): void {
    const { last } = this;
    const hasAmount = phrase.has(/¤/);
    if (last && hasAmount && (this.correcting || phrase.has(CORRECTION))) return this.correct(last, phrase);
    const isNamedBefore = hasAmount && this.asides.some((aside) => thingIn(aside));
    if (last && !isNamedBefore && applyRemark(phrase, this.facts, this.book)) {
      if (!hasAmount) last.phrase = last.phrase.plus(phrase);
    } else if (!hasAmount) this.asides.push(phrase);
    else if (!addPart(phrase, last)) {
      const parts = splitOffPart(phrase, last);
      if (parts) this.facts.push(...parts);
      else this.open(nameFrom(this.asides, phrase));
    }
  }

  /** 打车35，不对，是38. */
  private correct(last: Fact, phrase: Phrase): void {
    const { title, amount, currency } = readEntry(phrase.without(CORRECTION), false);
    const meant = this.facts.findLast((fact) => fact.title.includes(title));
    const corrected = meant ?? last;
    corrected.amount = corrected.amount < 0 ? -amount : amount;
    corrected.currency = currency ?? corrected.currency;
    corrected.doubtful ||= !meant;
    this.correcting = false;
  }

  private open(phrase: Phrase): void {
    const { last, book } = this;
    const joined = phrase.without(/，/);
    const fact =
      readBalance(joined, last) ?? readTransfer(joined, book) ?? readLoan(joined) ?? readEntry(phrase, this.asked);
    // Where the book keeps what an employer owes, a reimbursement pays that back.
    const employer = fact.type === 'income' && joined.has(/报销|reimburs/) && employerIn(book);
    if (employer) Object.assign(fact, { type: 'transfer', account: employer, toAccount: fact.account });
    // 昨天午饭35，今天40 names the thing once.
    if (!fact.title && last?.type === 'expense' && fact.type === 'expense' && fact.time !== last.time)
      Object.assign(fact, { title: last.title, doubtful: last.doubtful });
    if (last && isAboutSameThing(fact, last)) return revise(last, fact);
    fact.doubtful ||= last !== undefined && mayBeOfLast(fact);
    // An amount in the user's currency, just after one in another, may be what that one came to.
    fact.doubtful ||= Boolean(last?.currency && !fact.currency && !thingIn(phrase));
    // What a person hands over just after a bill may be their share of it, and no income.
    fact.doubtful ||= last?.type === 'expense' && fact.type === 'income' && joined.has(FROM_A_PERSON);
    // What is paid for a person just after a larger bill may be a part of it.
    fact.doubtful ||= last?.type === 'expense' && fact.toAccount?.kind === 'person' && fact.amount < last.amount;
    if (joined.has(/都[是用]的?▣/)) for (const earlier of this.facts) earlier.account ??= fact.account;
    this.add(fact);
  }

  private add(fact: Fact): void {
    this.passAsides(fact);
    this.facts.push(fact);
  }

  private passAsides(fact: Fact): void {
    for (const aside of this.asides.splice(0)) if (!passAside(aside, fact, fact === this.last)) this.unread = true;
  }
}

/** An amount that names no thing of its own, or only "it", is a second number for the thing before. */
function isAboutSameThing(fact: Fact, last: Fact): boolean {
  if (fact.type !== 'expense' || last.type !== 'expense' || fact.time !== last.time || !last.title) return false;
  const { title, phrase } = fact;
  // After 花了 or "paid", the first amount is no model's number, so this may be a second payment.
  if (!title) return phrase.has(PAID) && !last.phrase.has(PAID_AMOUNT);
  return !thingIn(phrase) && phrase.has(POINTS_BACK);
}

/** Paying that names nothing bought may be a part of the amount before it: 报名费5000，先交了2000. */
function mayBeOfLast({ type, title, phrase }: Fact): boolean {
  if (type !== 'expense') return false;
  return !title || phrase.has(PART_PAYMENT) || (!thingIn(phrase) && phrase.has(VERB) && !phrase.has(/买|bought|tip/));
}

/** The later number is likelier to be what was paid, and the earlier a list price or a model: 红米耳机5 花了129. */
function revise(last: Fact, { title, amount, currency, account }: Fact): void {
  const [earlier] = last.phrase.amounts;
  const isModel = !title && earlier?.amount.role === 'bare' && earlier.amount.value < amount;
  if (isModel) last.title += ` ${earlier.amount.value}`;
  Object.assign(last, { amount, currency: currency ?? last.currency, account: account ?? last.account });
  Object.assign(last, { open: undefined, doubtful: true });
}

/** Works out what needs all the words of a fact: who shares it, and how many were bought at a unit price. */
function completed(fact: Fact): Fact {
  const { phrase, sharing, open, amount } = fact;
  const [count, another] = phrase.counts.filter((each) => each !== 1);
  return {
    ...fact,
    sharing: sharing && sharingIn(phrase, sharing),
    ...(open === 'unit' && count && !another && { amount: exact(amount * count), open: undefined }),
  };
}

/** All that a message says of the user's money. `unread`: it also has words that may change that. */
export function readFacts(reading: Reading, book: Book): { facts: Fact[]; unread: boolean } {
  const clauses = clausesOf(reading, book);
  const reader = new Reader(
    book,
    clauses.some((clause) => clause.has(RECORD)),
  );
  reader.read(clauses);
  return { facts: gatherParts(reader.facts.map(completed)), unread: reader.unread };
}
