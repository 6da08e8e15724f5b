import { blankOut, dateAmounts, type DatedAmount, type Reading, type Span } from '#grounding';

/** One amount with the stretch of the message that tells of it. */
export interface Piece extends DatedAmount, Span {
  /** The folded text from the piece's start up to the amount, and from there to its end, without times. */
  lead: string;
  tail: string;
}

/** Cuts a message into one piece for each amount. A clause with no amount goes with the next, or else the last. */
export function cutIntoPieces(reading: Reading): Piece[] {
  const dated = dateAmounts(reading);
  const text = blankOut(reading.text, reading.times, ' ');
  const ends = dated.map(({ amount, clause }, index) => {
    const next = dated[index + 1];
    if (!next) return text.length;
    if (next.clause !== clause) return clause.to;
    // "12 on lunch 5 on coffee" names each thing after its amount, and "午饭25 打车18" before it.
    const first = dated.find((other) => other.clause === clause) ?? next;
    const namedAfter = /^(?:\s|i |spent|paid|花了)*$/.test(text.slice(clause.from, first.amount.from));
    return namedAfter
      ? next.amount.from
      : amount.to + (PER_UNIT.exec(text.slice(amount.to, next.amount.from))?.[0].length ?? 0);
  });
  return dated.map((entry, index) => {
    const [from, to] = [ends[index - 1] ?? 0, ends[index] ?? text.length];
    return { ...entry, from, to, lead: text.slice(from, entry.amount.from), tail: text.slice(entry.amount.to, to) };
  });
}

/** What follows the price of one: 12块一杯, "4.50 each". */
export const PER_UNIT =
  /^(?:[一每/][个杯瓶份张件包盒箱袋只支条双本斤晚次位人碗罐升节]|一?小时| ?(?:each|apiece|a piece|ea|per [a-z]{2,10}|an? (?:night|pop|head|kilo|pound|gallon|litre|liter|hour))\b)/;
