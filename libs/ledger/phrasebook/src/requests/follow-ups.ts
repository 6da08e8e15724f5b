import { blankOut, type Reading } from '#language';
import type { Conversation } from '../conversation.js';
import { BY_CATEGORY } from '../replies/report.js';
import { callTo, type PlannedCall, type Step } from '../step.js';
import { type Aspects, aspectsOf } from './aspects.js';
import { groupingIn, periodOf, scopeOf, subjectOf, typeFilterOf } from './filters.js';
import { refuseUnread } from './unread.js';

const NEXT_PAGE = /^(?:下一页|更多|继续|more|next page)$/;
const DETAILS =
  /^(?:看[看下]?|列出?)?(?:明细|详情|具体的?)呢?\??$|^(?:list them|show (?:me )?(?:them|the details)|details)\??$/;
const REGROUPED = /^(?:那?按[天日月]看?看?呢?|(?:and |now )?(?:by|per) (?:day|month))\??$/;
/** What is left of 那按商家呢 or "and without rent?" once that has been read. */
const NOTHING_MORE = /^(?:那?看?看?呢?|and|now|what about|how about) ?\??$/;
const WHAT_ABOUT = /^那?.{0,6}呢\??$|^(?:and|what about|how about)\b[a-z ]{0,20}\??$/;

/** "那上个月呢" and "what about food?" ask the last question again, with one thing changed. */
export function readFollowUp(reading: Reading, conversation: Conversation): Step | null {
  const aspects = aspectsOf(reading, conversation.chinese, conversation.book);
  const step = aspects.isOfChange ? null : changedQuestion(aspects, conversation);
  if (!step || NEXT_PAGE.test(reading.text.trim())) return step;
  return refuseUnread(aspects.rest, step.calls[0]!.args, conversation.book) ?? step;
}

function changedQuestion(
  { rest: reading, args: asked }: Aspects,
  { history, chinese, book }: Conversation,
): { calls: PlannedCall[] } | null {
  const last = history.at(-1)?.outcomes.at(-1);
  if (!last || !['get_summary', 'list_items'].includes(last.name)) return null;
  const text = blankOut(reading.text, reading.times, '').trim();
  if (NEXT_PAGE.test(text) && last.name === 'list_items') {
    return callTo(last.name, { ...last.args, pageNum: Number(last.args.pageNum ?? 1) + 1 });
  }
  const { category, keyword, account, member, month, startDate, endDate, type, sort, pageSize, groupBy } = last.args;
  const { minAmount, maxAmount, average, exclude } = { ...last.args, ...asked };
  const [newSubject, newPeriod] = [subjectOf(reading, chinese), periodOf(reading.times[0])];
  const [hasSubject, hasPeriod] = [newSubject, newPeriod].map((args) => Object.keys(args).length > 0);
  const filter = {
    ...{ type, account, member, minAmount, maxAmount, exclude },
    ...typeFilterOf(reading),
    ...scopeOf(reading, book),
    ...(hasSubject ? newSubject : { category, keyword }),
    ...(hasPeriod ? newPeriod : { month, startDate, endDate }),
  };
  if (Object.keys(asked).length > 0 && NOTHING_MORE.test(text)) {
    const isList = last.name === 'list_items' && !asked.groupBy && !asked.average;
    return isList
      ? callTo(last.name, { sort, pageSize, ...filter })
      : callTo('get_summary', { groupBy, average, ...filter, ...asked });
  }
  if (asked.groupBy ?? asked.average) return null;
  if (DETAILS.test(text)) return callTo('list_items', filter);
  if (BY_CATEGORY.test(text) && text.length <= 24 && !/\d|花|支出|spen/.test(text))
    return callTo('get_summary', filter);
  const groupedBy = REGROUPED.test(text) && groupingIn(text);
  if (groupedBy) return callTo('get_summary', { ...filter, groupBy: groupedBy });
  return WHAT_ABOUT.test(text) && (hasSubject || hasPeriod)
    ? callTo(last.name, { sort, pageSize, groupBy, average, ...filter })
    : null;
}
