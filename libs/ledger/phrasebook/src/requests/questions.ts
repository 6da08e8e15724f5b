import type { Args } from '#contracts';
import {
  amountsIn,
  anyOf,
  blankOut,
  isAside,
  joinTimes,
  pattern,
  textBefore,
  type Reading,
  type TimeMention,
} from '#language';
import { readMessage } from '#ledger/words';
import type { Book } from '../book.js';
import { findCategory } from '../categories.js';
import { BY_CATEGORY } from '../replies/report.js';
import { callTo, type Step } from '../step.js';
import { type Aspects, aspectsOf, periodBefore } from './aspects.js';
import { amountFilterOf, groupingIn, periodOf, scopeOf, subjectOf, typeFilterOf } from './filters.js';
import { refuseUnread } from './unread.js';

const ABOUT_LEDGER = pattern`
  ${anyOf('花 支出 消费 开销 开支 收入 收支 结余 账 赚 挣 [存攒][下了] 用了 记录 明细 流水 汇总 总结 统计 笔 买了 记了 买过 退款 费 余额 我还[有剩]多少')}
  | \b${anyOf('spen[dt] spending expenses? expenditures? income earn(?:ed|ings)? made make costs? transactions? entry entries purchases? records? ledger summary summari[sz]e totals? buy bought pay paid payments? refunds? breakdown break_down sum_up overview report net balance money went damage everything saved?')}\b`;

const LARGEST =
  /最[大贵高]的?(?:[一两三五十\d]{1,2}笔|支出|消费|开销|收入|是|$)|最贵|哪一?笔.{0,4}最|\b(?:largest|biggest|most expensive|priciest|highest|top (?:\d|three|five|ten))/;
const ITEMISED =
  /列[出一表举个下给]|一[条笔]一?[条笔]|明细|清单|每一?[笔条]|逐[条笔项]|流水|哪几笔|哪些(?!方面|分?类)|搜|详情|上一?次.{1,12}(?:时候|哪天)|\bwhen (?:did i last|was the last)|[买花]了些?(?:什么|啥)|\b(?:list|itemi[sz]e|search|every (?!day|month)|each (?:entry|expense|transaction|purchase)|what (?:did i|have i|i) b(?:uy|ought)|(?:which|what) (?:purchases|transactions|expenses|entries|payments))/;
const SUMMED = pattern`
  ${anyOf('多少 几块 多大 [大多高]吗 平衡 大不大 多不多 怎么样 比[比一] 几次 最多 余额 汇总 总结 [盘复][点盘] 总[共计额结支收花开消账] 一共 合计 统计 结余 收支 概况 情况 报表 分析 占比 花在哪 花哪 算一?[下算] 对比 比较 相比 [多少]花 花得 几笔')} | 比.{1,8}[多少]
  | \b${anyOf("how_much how_many the_most my_balance totals? summary summari[sz]e sum overview report break_?down break_.{1,20}_down compared? vs versus net where_did what_(?:did|have)_(?:i|we)_(?:spen[dt]|earn|ma[dk]e|saved?) how_am_i (?:more|less)_than (?:am_i|did_i|have_i)_(?:(?:over)?spen[dt](?:ing)?|earn(?:ed)?) (?:what(?:'s|_is|_was|_were)|how(?:'s|_is|_was))_my by_(?:category|day|month) add_up damage")}\b`;
/** 超过500的支出, "expenses over 100". */
const BOUNDED = /的(?:支出|消费|开销|收入|记录|账)\??$|^(?:any |all )?(?:expenses|purchases|entries|transactions)\b/;
const SHOWN =
  /查|看[看一下]|给我看|[发给]我$|翻|显示|调出|记录$|账单$|\b(?:show|see|view|display|pull up|give me|transactions|entries|history|recent|latest)\b/;
const LOOK_UP = /^(?:请|帮我)?(?:[查看]一下|查查|查询|看看|show )/;
/** These ask for a list, unless a total is named. */
const FIND = /查找|找[一下出找]|\bfind/;
const SEARCH = /^(?:搜|查找|找一下|查一下|(?:search|find)\b)/;
const BARE =
  /^(?:请|帮我)?(?:查一下|查查|查询)?\s*的?(?:(?:每个?月|每天)的?)?(?:支出|消费|开销|收入|账|(?:'s |my )?(?:spending|expenses|income))\??$/;
const RECORDED_YET =
  /(?:刚才|[那这上]一?笔).{0,6}(?:多少|什么)|记(?:上|下|好|过|进去)?了?(?:吗|么|没)|有没有记|\b(?:did|have) (?:you|i) (?:already )?(?:log|record|add|(?<!how much .{0,20}|what (?:did|have) i )save)|\b(?:was|is) .{1,30}(?:logged|recorded|saved)/;
const HYPOTHETICAL = /如果|要是|假如|应该|\b(?:if|should|would)\b/;
const COMPARED = /(?<!占)比(?!例)|\b(?:compared?|vs|versus|than)\b/;
const APART = /分别|各|哪个|\b(?:each|separately|respectively|which)\b/;

const TOP_ENTRIES = 5;
const MAX_LISTED = 50;
const MAX_PERIODS = 6;

/** A question about the ledger, as the calls that answer it. */
export function readQuestion(reading: Reading, chinese: boolean, book: Book): Step | null {
  const aspects = aspectsOf(reading, chinese, book);
  const step = callsForQuestion(aspects, chinese, book);
  return (step && 'calls' in step && refuseUnread(aspects.rest, step.calls[0]!.args, book)) || step;
}

function callsForQuestion(
  { rest: reading, args: asked, isOfChange }: Aspects,
  chinese: boolean,
  book: Book,
): Step | null {
  const isOfSums = Boolean(asked.groupBy ?? asked.average) || isOfChange;
  const text = blankOut(reading.text, reading.times, ' ').trim();
  const scope = scopeOf(reading, book);
  const named = subjectOf(reading, chinese);
  // In "on my Visa" and 在微信花了, the word after the preposition is the account.
  const subject = {
    ...(scope.account && named.keyword && !findCategory(String(named.keyword), chinese) ? {} : named),
    ...scope,
    ...(asked.exclude ? { exclude: asked.exclude } : {}),
  };
  const amounts = amountFilterOf(reading);
  const times = reading.times.filter((time) => COMPARED.test(text) || !isAside(reading, time));
  if (RECORDED_YET.test(text))
    return callTo('list_items', { ...subject, ...amounts, ...periodOf(times[0]), pageSize: TOP_ENTRIES });

  const hasSubject = Object.keys(subject).length > 0;
  const hasAmount = amountsIn(reading).length > 0;
  const seeksAmount = hasAmount && SEARCH.test(text);
  const isBounded = amounts.minAmount !== amounts.maxAmount && BOUNDED.test(text);
  const wantsList =
    !isOfSums && (LARGEST.test(text) || ITEMISED.test(text) || isBounded || (FIND.test(text) && !SUMMED.test(text)));
  const isBare = (times.length > 0 || Boolean(asked.exclude)) && BARE.test(text);
  const wantsSum = isOfSums || SUMMED.test(text) || isBare || (BY_CATEGORY.test(text) && !hasAmount);
  const onTopic =
    ABOUT_LEDGER.test(text) ||
    (isOfSums && (/多少|how much/.test(text) || isAllRead(reading, book))) ||
    seeksAmount ||
    (hasSubject && (wantsList || LOOK_UP.test(text))) ||
    (times.length > 0 && (hasSubject || wantsList || COMPARED.test(text))) ||
    (times.length > 0 && /多少钱|how much/.test(text));
  if (!onTopic || HYPOTHETICAL.test(text) || !(wantsList || wantsSum || SHOWN.test(text))) return null;
  // "一共花了230" and "查体花了300" tell of a payment. In a question, an amount is a bound or is searched for.
  const isSearch = amounts.minAmount !== amounts.maxAmount || seeksAmount;
  if (hasAmount && !isSearch && (isOfSums || !LARGEST.test(text))) return null;
  if (times.some(({ readings }) => readings.length === 0) || times.length > MAX_PERIODS) return { say: 'whichPeriod' };

  const joined = COMPARED.test(text) || APART.test(text) ? undefined : joinTimes(times);
  const periods = times.length > 0 ? (joined ? [joined] : times).map(periodOf) : [{}];
  if (wantsList || !wantsSum || (isSearch && !isOfSums)) {
    const wanted = Number(
      reading.clauses
        .flatMap(({ numbers }) => numbers)
        .find(({ role, from, to }) => role !== 'amount' && !isSearch && isCount(reading.text, from, to))?.value,
    );
    const pageSize = Number.isInteger(wanted) && wanted > 0 ? { pageSize: Math.min(wanted, MAX_LISTED) } : {};
    const order = LARGEST.test(text) ? { type: 'expense', sort: 'largest', pageSize: TOP_ENTRIES } : {};
    const args = { ...order, ...pageSize, ...subject, ...typeFilterOf(reading), ...(isSearch && amounts) };
    return { calls: periods.map((period) => ({ name: 'list_items', args: { ...period, ...args } })) };
  }
  const groupBy =
    asked.groupBy ?? groupingIn(text) ?? (asked.average && BY_CATEGORY.test(text) ? 'category' : undefined);
  // A summary gives every type's total, but it breaks down and compares only spending unless it is told otherwise.
  const { type } = typeFilterOf(reading);
  const isOfIncome = type === 'income' && (groupBy || isOfSums || BY_CATEGORY.test(text) || COMPARED.test(text));
  const args = { ...subject, ...asked, ...amounts, ...(groupBy ? { groupBy } : {}), ...(isOfIncome ? { type } : {}) };
  const present = times.length === 1 && presentLike(times[0]!, reading);
  const spoken = present ? [periodOf(present), ...periods] : periods;
  const [first, second, third] = isOfChange && spoken.length === 1 ? withPeriodBefore(spoken[0]!, reading) : spoken;
  if (second && !third && (isOfChange || COMPARED.test(text))) {
    return callTo('get_summary', {
      ...first,
      ...args,
      compareStartDate: second.startDate,
      compareEndDate: second.endDate,
    });
  }
  return { calls: periods.map((period) => ({ name: 'get_summary', args: { ...period, ...args } })) };
}

/** "Top merchants" is about the ledger only where nothing else is said, as "top shops in Paris" shows. */
const isAllRead = (reading: Reading, book: Book): boolean => !refuseUnread(reading, {}, book);

/** With no period, it is this month. */
function withPeriodBefore(named: Args, { today }: Reading): Args[] {
  const period = named.startDate ? named : periodOf(readMessage('本月', today).times[0]);
  return [period, periodBefore(period)];
}

/** "最近3笔" and "the last 3" say how many to list. "每一笔" and "5号电池" do not. */
const isCount = (text: string, from: number, to: number): boolean =>
  /^\s*[笔条个项]/.test(text.slice(to))
    ? !/[每哪]/.test(text.charAt(from - 1))
    : !SEARCH.test(text) || /\b(?:last|latest|top) $/.test(textBefore(text, from));

/** "More than last month?" compares this month with it. */
function presentLike({ from, readings: [days] }: TimeMention, { text, today }: Reading): TimeMention | undefined {
  if (!/(?:[比和跟与]|\b(?:than|vs|versus|with|to) (?:in )?)$/.test(textBefore(text, from))) return undefined;
  const { times } = readMessage('昨天，今天，上周，本周，上月，本月，上季度，本季度，去年，今年', today);
  const index = times.findIndex(({ readings: [past] }) => past?.start === days?.start && past?.end === days?.end);
  return index % 2 === 0 ? times[index + 1] : undefined;
}
