/** The source of a regular expression. It is matched against the message in lower case and simplified characters. */
export type Words = string;

/**
 * What a number in a message is: an `amount` is written with a unit, a `bare` number may be one, a `count` says how
 * many, and a `label` is a size, a model number, a clock time or the like.
 */
export type Role = 'amount' | 'bare' | 'count' | 'label';

/** Conditions on the 40 characters on each side of a phrase. All must match. Anchor them with `$` and `^`. */
export interface Surroundings {
  before?: Words[];
  after?: Words[];
}

export interface RoleRule extends Surroundings {
  /** Null for what only looks like a number, as in "that one". */
  role: Role | null;
  /** Must match the numeral, with any unit that follows it. */
  numeral?: Words;
  /** A rule is either for numbers with a unit or, by default, for those without. */
  hasUnit?: boolean;
  isWhole?: boolean;
  below?: number;
}

export interface Unit {
  /** What the model is told, such as `kg`. Without one, the words only mark the number as an amount. */
  code?: string;
  /** How it is written before a number, and after one. */
  before?: Words;
  after?: Words;
  /** How it is written after a number of its hundredths. */
  hundredths?: Words;
}

/**
 * A toolset's own words, with which the gateway reads numbers and dates in messages for that toolset's tools. Without
 * one, a number means what its figures or numerals say.
 */
export interface Vocabulary {
  units?: Unit[];
  /** The name under which a hint gives a unit's code. It is `unit` by default. */
  unitField?: string;
  /** Abbreviations after a number that multiply it, such as the k of 3k. */
  scales?: { words: Words; times: number }[];
  /** Fractions as they are spoken in Chinese: a digit after `unit` counts tenths, and the next one hundredths. */
  spokenFractions?: { unit: Words; tenth: Words; hundredth: Words; suffix: Words };
  /** In order. The first rule that matches a number gives its role. */
  roles?: RoleRule[];
  /** Where a time says which thing is meant, and not when it happened: "tickets for Friday". */
  describingTimes?: (Surroundings & { time?: 'period' | 'recurring' })[];
  words?: Partial<Record<WordKind, Words>>;
}

export type WordKind =
  /** Units that show the number before them to be no part of a date. */
  | 'commonUnits'
  /** Verbs for what the tools record. A date may end where one begins. */
  | 'verbs'
  /** What users ask for over a period. A month or year beside one is a time. */
  | 'reports'
  /** Those of `reports` that may also label the amount before them. */
  | 'amountLabels'
  /** What may stand between a word of `checks.notAfter` and its number. */
  | 'beforeAmount'
  /** Things that have ids, as "shipment" in "shipment no. 20250805". Such a number is neither a date nor an amount. */
  | 'idLabels'
  /** Text in which nothing is a time or a number. */
  | 'ignored'
  /** An event that follows an earlier one, and so does not share its date. */
  | 'followUps'
  /** Says that something has only just happened, so that no earlier time in the message applies. */
  | 'justNow'
  /** With these, the named day may not be the day to record. */
  | 'otherDay'
  /** What may stand beside a time, or beside an amount, in a clause that says nothing else. */
  | 'besideTime'
  | 'besideAmount';
