// An aside is a clause that has no amount and fits no form: 今天好累.
import { words, type Phrase } from '../grammar/phrase.js';
import { PAID, SENTENCE, SOMEONE, VERB } from '../grammar/vocabulary.js';
import { typeOf } from './direction.js';
import { isPlain, thingIn } from './entries.js';
import { namesAThing } from './signs-of-money.js';
import type { Fact } from './fact.js';
import { titleOf } from './title.js';
import { onlyAccountIn, takeAccount } from './via.js';

/** Words in an aside that may change what the amount means, such as who really pays it. */
const OF_MONEY =
  /[借还欠退垫赔送请]|报销|一半|分期|折|▣|☺|\b(?:back|owes?|half|share|lent|borrowed|refund|reimburse|returned)/;
const IN_COMPANY = words`^我?[和跟]${SOMEONE}[^借还欠垫]*$`;
const OWN_PAYING = words`^(?:我们?|i |we )?${PAID}`;
/** Marks a sentence about something done (打了个车), as opposed to a note of a thing and its price. */
const AN_ACT = /了一?[个次]/;
const NAMES_NOTHING = /余额是?|每.|(?:^|¤)一.|[出掏]了?(?=¤)|each/;
/** The reason for a refund or a transfer, which is safe to ignore. */
const REASON = /取消|退[了货]|\b(?:cancell?ed|returned)\b|^[^借]{1,8}用的?$/;

const NAMING_REACH = 3;

/** If an amount's own clause does not say what it was for, joins it to the earlier clauses that do: 打了个车，38块. */
export function nameFrom(asides: Phrase[], phrase: Phrase): Phrase {
  if (titleOf(takeAccount(phrase).rest.without(NAMES_NOTHING))) return phrase;
  const naming = asides.findIndex(
    (aside, at) => at >= asides.length - NAMING_REACH && (thingIn(aside) ?? aside.has(PAID)),
  );
  return asides.splice(naming).reduceRight((named, aside) => aside.plus(named, '，'), phrase);
}

/** Gives a fact what an aside adds to it. False if the aside may bear on the money in some other way. */
export function passAside(aside: Phrase, fact: Fact, follows: boolean): boolean {
  const { type, open, phrase } = fact;
  const account = onlyAccountIn(aside);
  if (account && !fact.account) return Boolean((fact.account = account));
  const inCompany = aside.has(IN_COMPANY);
  const isCount = open === 'unit' && aside.counts.length > 0;
  if (inCompany || isCount) fact.phrase = aside.plus(phrase);
  if (inCompany) return isPlain(aside);
  if ((type === 'refund' || type === 'transfer') && aside.has(REASON) && isPlain(aside.without(REASON))) return true;
  if (!isPlain(aside) || aside.has(OF_MONEY)) return false;
  if (type !== 'expense') return true;
  if (typeOf(aside.text) !== 'expense') return false;
  if (!follows || isCount || aside.has(OWN_PAYING)) return true;
  // Someone else may have paid: "Anna treated", 领导结的账.
  if (aside.has(VERB) || aside.has(SOMEONE)) return false;
  if (phrase.has(PAID)) return true;
  // A later remark may cancel the payment (奶茶18，下回吧). After a short note, only the name of a thing is safe.
  return !aside.has(SENTENCE) && (phrase.has(AN_ACT) || namesAThing(aside));
}
