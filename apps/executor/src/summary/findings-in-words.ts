import type { Average, Findings, Grouping, GroupTotal, Money, Move } from '#ledger/api';
import { digitsOf, formatMoney } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import { brief, labelled, listed, periodInWords, semicolons } from '../wording/phrases.js';

/** A week fits. */
const GROUPS_NAMED = 7;
const MOVES_NAMED = 3;

const CHINESE = {
  ...{
    category: '分类',
    merchant: '商家',
    account: '账户',
    owner: '付款人',
    member: '记账人',
    tag: '标签',
    weekday: '星期',
  },
  ...{ day: '天', week: '周', month: '月', entry: '笔' },
};

const money = ({ amount, currency }: Money, locale: string): string =>
  formatMoney(Math.round(amount * 10 ** digitsOf(currency)), currency, locale);

/** A sentence for each. */
export function findingsInWords({ byGroup, average }: Findings, grouping: Grouping | undefined, call: Call): string[] {
  return [
    ...(average?.amounts.length ? [averageInWords(average, call)] : []),
    ...(byGroup?.length ? [groupsInWords(byGroup, grouping!, average, call)] : []),
  ];
}

function averageInWords({ per, over, amounts }: Average, call: Call): string {
  const { locale } = call;
  const each = semicolons(
    locale,
    amounts.map((amount) => money(amount, locale)),
  );
  const days = over && periodInWords(over, call);
  return inLanguage(
    locale,
    `平均每${CHINESE[per]} ${each}${days ? `（按${days}算）` : ''}`,
    `On average ${each} per ${per}${days ? ` (${days})` : ''}`,
  );
}

function groupsInWords(rows: GroupTotal[], by: Grouping, average: Average | undefined, { locale }: Call): string {
  const named = rows.map((row) => `${brief(row.name)} ${money({ ...row, amount: row.average ?? row.amount }, locale)}`);
  const per = average?.per;
  const label = inLanguage(
    locale,
    `按${CHINESE[by]}${per ? `，每${CHINESE[per]}` : ''}`,
    `By ${by}${per ? `, per ${per}` : ''}`,
  );
  return labelled(locale, label, listed(locale, named, GROUPS_NAMED));
}

export function movesInWords(moves: Move[], locale: string): string | false {
  const named = moves.slice(0, MOVES_NAMED).map(({ name, currency, difference }) => {
    const gap = money({ currency, amount: Math.abs(difference) }, locale);
    return `${brief(name)} ${difference > 0 ? '+' : '−'}${gap}`;
  });
  return named.length > 0 && labelled(locale, inLanguage(locale, '变化最大', 'What moved most'), listed(locale, named));
}
