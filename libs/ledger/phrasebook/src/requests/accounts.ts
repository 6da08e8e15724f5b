import type { Reading } from '#language';
import type { Book } from '../book.js';
import { form, phrasesOf, words, type Phrase } from '../grammar/phrase.js';
import { NAME } from '../grammar/vocabulary.js';
import { callTo, type Step } from '../step.js';
import { periodOf } from './filters.js';
import { NOT_AN_ORDER } from './orders.js';

const COURTESY =
  /^(?:请问?|帮我|给我|[查看](?:一下|[查看下询])|查|现在|目前|我们?的?|家里?|(?:show|list|check|tell)(?: me)? )+|[钱呢啊呀?.。]+$|现在|目前|一共|总共| (?:right )?now$/;
const HOW_MUCH = /多少钱?|几块/;
const BALANCE = [
  form`▣[里上]?面?的?(?:余额是?${HOW_MUCH}?|还?(?:有|剩下?|欠|要还|该还)${HOW_MUCH}(?:余额|没还)?|账单是?${HOW_MUCH})`,
  form`(?:${NAME})还?欠我?(?:${HOW_MUCH}|钱?吗)|还?欠(?:▣|${NAME})${HOW_MUCH}|(?:${NAME})(?:的钱)?还[我清完]?了[吗没]|要?还▣${HOW_MUCH}`,
  form`(?:所有|各个?|全部)?(?:账户|资产|净资产|总资产|余额|负债|存款)+(?:情况|列表|[是有]?${HOW_MUCH})?|都?有哪些账户|还?(?:有|剩|欠|欠别人|要还|该还)${HOW_MUCH}|都?有?(?:谁|哪些人|别人)还?欠我(?:${HOW_MUCH})?|还?欠谁的?`,
  form`(?:what(?:'s| is| are) )?(?:▣ balance|(?:the |my )?balance (?:of|on|in) ▣|(?:all )?(?:my )?(?:account )?(?:balances?|net worth|accounts))`,
  form`(?:how much|what)(?: money| ▣)?(?:'s| is| do i have| have i got)(?: left| due)?(?: (?:in|on) ▣)?(?<=▣|have|got|left|due)`,
  form`(?:how much|what) (?:does (?:${NAME}) (?:still )?owe(?: me)?|do i (?:still )?owe(?: on ▣| ${NAME})?)|who (?:still )?owes me(?: money)?|(?:does|did|has) ☺ (?:still owe me.*|pa(?:y|id) me back)`,
];
const ADD = form`(?:添加|新建|新增|创建|加|开)一?[个张]?(?:账户:?)?(?<name>▣)(?:账户)?|(?:add|create|open) (?:an? )?(?:new )?(?:account (?:called |named )?(?<called>▣)|(?<kind>▣)(?: account)?)`;

const SCHEDULES = words`(?:定期|周期|自动|固定|定时)(?:记?账|支出|扣款|任务|记录)|分期|\b(?:schedules?|scheduled|recurring|instal?lments)\b`;
const LIST_SCHEDULES = form`(?:都?有(?:哪些|什么)|列出|所有的?|(?:what|which)(?: are)? |all |my |the )*${SCHEDULES}(?:列表|有哪些| (?:payments|entries|expenses|do i have))*`;
/** These may have no schedule yet. */
const RECURRING = form`(?:都?有(?:哪些|什么)|找[找出]?|(?:what|which)(?: are)? |find |all |my |our )*(?:订阅|(?:定期|周期|自动|固定)(?:扣[款费]|续费|支出|开销)|subscriptions|recurring (?:charges|payments|expenses|bills))(?:有哪些| do (?:i|we) (?:have|pay for))?`;
const STOP = [
  form`(?:停[止掉]|取消|删[除掉]|关[闭掉])(?:每个?[月周天年]的?)(?<title>.{1,20}?)的?${SCHEDULES}?`,
  form`(?:停[止掉]|取消|删[除掉]|关[闭掉])(?<title>.{1,20}?)的?${SCHEDULES}|(?:以后)?(?:不用?|别)再?自动记(?<thing>.{1,20}?)了?`,
  form`(?:stop|cancel|end) (?:the |my )?(?:(?:${SCHEDULES}|monthly|weekly) (?:for )?(?<title>.{1,30}?)(?: payments?)?|(?<thing>.{1,30}) ${SCHEDULES})`,
];

/** Questions about balances, debts and schedules, and the orders that need no amount. */
export function readAccountRequest(reading: Reading, book: Book): Step | null {
  const [first, ...more] = phrasesOf(reading, book);
  if (!first || more.length > 0) return null;
  const phrase = first.phrase.without(COURTESY);
  if (phrase.match(...BALANCE) ?? first.phrase.match(...BALANCE)) {
    const { endDate } = periodOf(reading.times[0]);
    const date = typeof endDate === 'string' && endDate < reading.today ? endDate : undefined;
    return callTo('list_accounts', { account: onlyAccountIn(phrase), date });
  }
  if (phrase.has(RECURRING)) return callTo('list_schedules', { suggest: true });
  if (phrase.has(LIST_SCHEDULES)) return callTo('list_schedules');
  const stopped = phrase.match(...STOP);
  if (stopped && !/[?吗]/.test(reading.text))
    return callTo('edit_schedule', { action: 'stop', id: (stopped.title ?? stopped.thing)!.typed });
  const [added] = phrase.has(ADD) && !NOT_AN_ORDER.test(reading.text) ? phrase.parties : [];
  return added && !added.vague ? callTo('edit_account', { action: 'add', name: added.name, kind: added.kind }) : null;
}

function onlyAccountIn({ parties: [party] }: Phrase): string | undefined {
  return party?.fits.length === 1 ? party.fits[0]?.name : undefined;
}
