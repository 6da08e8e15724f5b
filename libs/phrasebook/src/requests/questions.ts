import { anyOf, blankOut, isAside, joinTimes, mayBeMoney, pattern, type Reading } from '#grounding';
import type { Conversation } from '../conversation.js';
import { callTo, type Step } from '../step.js';
import { amountFilterOf, periodOf, subjectOf, typeFilterOf } from './filters.js';

const ABOUT_LEDGER = pattern`
  ${anyOf('花 支出 消费 开销 开支 收入 收支 结余 账 赚 挣 存下 用了 记录 明细 流水 汇总 总结 统计 笔 买了 记了 买过 退款 费')}
  | \b${anyOf('spen[dt] spending expenses? expenditures? income earn(?:ed|ings)? made make costs? transactions? entry entries purchases? records? ledger summary summari[sz]e totals? buy bought pay paid payments? refunds? breakdown break_down sum_up overview report net balance money went damage everything saved?')}\b`;

const LARGEST =
  /最[大贵高多]的?(?:[一两三五十\d]{1,2}笔|支出|消费|开销|收入|是|$)|最贵|哪一?笔.{0,4}最|\b(?:largest|biggest|most expensive|priciest|highest|top (?:\d|three|five|ten))/;
const ITEMISED =
  /列[出一表举个下给]|一[条笔]一?[条笔]|明细|清单|每一?[笔条]|逐[条笔项]|流水|哪几笔|哪些(?!方面|分?类)|搜|查找|[买花]了些?(?:什么|啥)|\b(?:list|itemi[sz]e|search|find|every (?!day|month)|each (?:entry|expense|transaction|purchase)|what (?:did i|have i|i) b(?:uy|ought)|(?:which|what) (?:purchases|transactions|expenses|entries|payments))/;
const SUMMED = pattern`
  ${anyOf('多少 几块 多大 大不大 多不多 怎么样 汇总 总结 [盘复][点盘] 总[共计额结支收花开消账] 一共 合计 统计 结余 收支 概况 情况 报表 分析 占比 花在哪 花哪 算一?[下算] 对比 比较 相比 [多少]花 花得 几笔')} | 比.{1,8}[多少]
  | \b${anyOf("how_much how_many totals? summary summari[sz]e sum overview report break_?down break_.{1,20}_down compared? vs versus net where_did what_(?:did|have)_(?:i|we)_(?:spen[dt]|earn|ma[dk]e) how_am_i (?:am_i|did_i|have_i)_(?:over)?spen[dt](?:ing)? (?:what(?:'s|_is|_was|_were)|how(?:'s|_is|_was))_my by_(?:category|day|month) add_up damage")}\b`;
const SHOWN =
  /查|看[看一下]|给我看|显示|调出|记录$|账单$|\b(?:show|see|view|display|pull up|give me|transactions|entries|history|recent|latest)\b/;
const RECORDED_YET =
  /记(?:上|下|好|过|进去)?了?(?:吗|么|没)|有没有记|\b(?:did|have) (?:you|i) (?:already )?(?:log|record|add|save)|\b(?:was|is) .{1,30}(?:logged|recorded|saved)/;
const HYPOTHETICAL = /如果|要是|假如|应该|\b(?:if|should|would)\b/;
const COMPARED = /比|\b(?:compared?|vs|versus|than)\b/;
const APART = /分别|各|哪个|\b(?:each|separately|respectively|which)\b/;
const GROUPS = {
  day: /每[天日]|按[天日]|哪天|\b(?:by|per|each) day|\bdaily|which day/,
  month: /每个?月|按月|各月|哪个月|\b(?:by|per|each) month|\bmonthly|which month/,
};

const TOP_ENTRIES = 5;
const MAX_LISTED = 50;
const MAX_PERIODS = 6;

/** A question about the ledger, as the calls that answer it. */
export function readQuestion(reading: Reading, chinese: boolean): Step | null {
  const text = blankOut(reading.text, reading.times, ' ').trim();
  const subject = subjectOf(reading, chinese);
  const amounts = amountFilterOf(reading);
  const times = reading.times.filter((time) => COMPARED.test(text) || !isAside(reading, time));
  if (RECORDED_YET.test(text))
    return callTo('list_items', { ...subject, ...amounts, ...periodOf(times[0]), pageSize: TOP_ENTRIES });

  const hasSubject = Object.keys(subject).length > 0;
  const wantsList = LARGEST.test(text) || ITEMISED.test(text);
  const isBare =
    times.length > 0 && /^的?(?:支出|消费|开销|收入|账|(?:'s |my )?(?:spending|expenses|income))\??$/.test(text);
  const wantsSum = SUMMED.test(text) || isBare;
  const onTopic =
    ABOUT_LEDGER.test(text) ||
    (hasSubject && wantsList) ||
    (times.length > 0 && (hasSubject || wantsList)) ||
    (times.length > 0 && /多少钱|how much/.test(text));
  if (!onTopic || HYPOTHETICAL.test(text) || !(wantsList || wantsSum || SHOWN.test(text))) return null;
  // "一共花了230" and "查体花了300" tell of a payment. In a question, an amount is a bound or is searched for.
  const isSearch = amounts.minAmount !== amounts.maxAmount || /^(?:搜|查找|查一下|search|find)/.test(text);
  if (reading.clauses.some(({ numbers }) => numbers.some(mayBeMoney)) && !isSearch && !LARGEST.test(text)) return null;
  if (times.some(({ readings }) => readings.length === 0) || times.length > MAX_PERIODS) return { say: 'whichPeriod' };

  const joined = COMPARED.test(text) || APART.test(text) ? undefined : joinTimes(times);
  const periods = times.length > 0 ? (joined ? [joined] : times).map(periodOf) : [{}];
  if (wantsList || !wantsSum || isSearch) {
    const wanted = Number(
      reading.clauses
        .flatMap(({ numbers }) => numbers)
        .find(({ role, from }) => !isSearch && role !== 'money' && !/[每哪]/.test(reading.text.charAt(from - 1)))
        ?.value,
    );
    const pageSize = Number.isInteger(wanted) && wanted > 0 ? { pageSize: Math.min(wanted, MAX_LISTED) } : {};
    const order = LARGEST.test(text) ? { type: 'expense', sort: 'largest', pageSize: TOP_ENTRIES } : {};
    const args = { ...order, ...pageSize, ...subject, ...typeFilterOf(reading), ...(isSearch && amounts) };
    return { calls: periods.map((period) => ({ name: 'list_items', args: { ...period, ...args } })) };
  }
  const groupBy = Object.entries(GROUPS).find(([, words]) => words.test(text))?.[0];
  const args = { ...subject, ...(groupBy && { groupBy }) };
  const [first, second] = periods;
  if (second && periods.length === 2 && COMPARED.test(text)) {
    return callTo('get_summary', {
      ...first,
      ...args,
      compareStartDate: second.startDate,
      compareEndDate: second.endDate,
    });
  }
  return { calls: periods.map((period) => ({ name: 'get_summary', args: { ...period, ...args } })) };
}

/** "那上个月呢" and "what about food?" ask the last question again, with one thing changed. */
export function readFollowUp(reading: Reading, { history, chinese }: Conversation): Step | null {
  const last = history.at(-1)?.outcomes.at(-1);
  if (!last || !['get_summary', 'list_items'].includes(last.name)) return null;
  const text = blankOut(reading.text, reading.times, '').trim();
  const { category, keyword, month, startDate, endDate, type, sort, pageSize, groupBy } = last.args;
  const kept = { type, sort, pageSize, groupBy };
  const [oldSubject, oldPeriod] = [
    { category, keyword },
    { month, startDate, endDate },
  ];
  if (/^(?:下一页|更多|more|next page)$/.test(text) && last.name === 'list_items') {
    return callTo(last.name, { ...last.args, pageNum: Number(last.args.pageNum ?? 1) + 1 });
  }
  if (!/^那?.{0,6}呢\??$|^(?:and|what about|how about)\b[a-z ]{0,20}\??$/.test(text)) return null;
  const [subject, period] = [subjectOf(reading, chinese), periodOf(reading.times[0])];
  const [hasSubject, hasPeriod] = [subject, period].map((args) => Object.keys(args).length > 0);
  if (!hasSubject && !hasPeriod) return null;
  return callTo(last.name, { ...kept, ...(hasSubject ? subject : oldSubject), ...(hasPeriod ? period : oldPeriod) });
}
