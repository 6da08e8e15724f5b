import type { Identity } from '#ledger/bills';

/**
 * An origin is a row's source and identity as one string, which an entry keeps for good. It begins with the source
 * and the day, so that one range of an index holds all that a bill can overlap. Stored: never change its form.
 */
export function toOrigin(source: string, { key, time, id, account, party, text, refundOf }: Identity): string {
  return [source, key, time, id, account, party, text, refundOf].join('\t');
}

export function identityIn(origin: string): Identity {
  const [, key = '', time, id, account, party = '', text = '', refundOf] = origin
    .split('\t')
    .map((it) => it || undefined);
  return { key, time, id, account, party, text, refundOf };
}

const PLACES = { key: 1, id: 3, refundOf: 7 };
export type OriginField = keyof typeof PLACES;

/** One field of `identityIn` for MongoDB, for each of an entry's origins. */
export const fieldOfOrigins = (field: OriginField): object => ({
  $map: { input: '$origins', in: { $arrayElemAt: [{ $split: ['$$this', '\t'] }, PLACES[field]] } },
});

/** Origins with no `refundOf`, and those of them with no `id`. */
export const OWN_ROW = /\t$/;
export const OWN_ROW_WITHOUT_ID = /^(?:[^\t]*\t){3}\t.*\t$/;

export interface OriginRange {
  $gte: string;
  $lt: string;
}

export const sourceOf = (origin: string): string => origin.slice(0, origin.indexOf('\t'));

export const isFrom = (source: string, origin: string): boolean => origin.startsWith(`${source}\t`);

/** Holds the source's origins whose keys begin with anything from `first` to `last`. */
export const originRange = (source: string, first: string, last: string): OriginRange => ({
  $gte: `${source}\t${first}`,
  $lt: `${source}\t${last}~`,
});
