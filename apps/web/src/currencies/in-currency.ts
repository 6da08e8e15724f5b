import type { Average, Converted, GroupTotal, Move, PeriodTotal, Summary, SummaryResult, Total } from '#ledger/api';
import { noTotal } from '../entries/spending';

/** In place of a currency's code: all of them, converted into the user's. */
export const ALL_IN_ONE = 'all';

export interface InCurrency extends Pick<Summary, 'byCategory' | 'byTag'> {
  currency: string;
  total: Total;
  byPeriod: PeriodTotal[];
  byGroup: GroupTotal[];
  average?: Average;
  moved: Move[];
  /** How the totals differ from those of the period compared with. */
  difference?: Converted['difference'];
  /** Set where the figures are converted. */
  unconverted?: Converted['unconverted'];
}

/** The part of a summary that can be added up: one currency's, or all that could be converted. */
export function inCurrency(summary: SummaryResult, shown: string): InCurrency {
  const { converted, totals } = summary;
  const isConverted = shown === ALL_IN_ONE && converted !== undefined;
  const currency = isConverted ? converted.currency : shown;
  const { byCategory, byTag, byPeriod = [], byGroup = [], average, moved = [] } = isConverted ? converted : summary;
  const own = <Row extends { currency: string }>(rows: Row[]): Row[] => rows.filter((row) => row.currency === currency);
  return {
    currency,
    total: isConverted ? converted : (own(totals)[0] ?? noTotal(currency)),
    byCategory: own(byCategory),
    byTag: own(byTag),
    byPeriod: own(byPeriod),
    byGroup: own(byGroup),
    average: average && { ...average, amounts: own(average.amounts) },
    moved: own(moved),
    difference: isConverted ? converted.difference : own(summary.comparison?.difference.totals ?? [])[0],
    unconverted: isConverted ? converted.unconverted : undefined,
  };
}

/** What was asked for, if the summary can show it, or else its first currency. Unasked, all count where all convert. */
export function shownOf({ totals, converted }: SummaryResult, wanted: string | undefined, home: string): string {
  const codes = totals.map(({ currency }) => currency);
  const wantsAll = wanted ? wanted === ALL_IN_ONE : converted?.unconverted.length === 0;
  if (wantsAll && converted && codes.some((code) => code !== home)) return ALL_IN_ONE;
  return codes.find((code) => code === wanted) ?? codes[0] ?? home;
}
