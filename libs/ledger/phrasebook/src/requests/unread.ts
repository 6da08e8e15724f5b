// A question is answered only if each of its words is a filter that was read, or narrows nothing.
import type { Args } from '#contracts';
import { anyOf, fold, hasChinese, type Reading } from '#language';
import type { Book } from '../book.js';
import { findCategory } from '../categories.js';
import { escaped, type Party } from '../grammar/parties.js';
import { phrasesOf, words, type Phrase } from '../grammar/phrase.js';
import type { Step } from '../step.js';

const CHINESE =
  anyOf(`多少 [多少]花 花得?[多少](?!少) 多大 大吗 太多 年度 哪去 还(?![了款]) 发[给我] 家里 (?<=[们咱我])家 截[至止] 身上 多还是少 [多少]了 几[块笔次条] [多大高]不[多大高] 有没有 是不是 能不能 怎么样 咋样 如何 什么(?:时候)? 麻烦 可以 谢谢 告诉 知道 你好
  支出 消费 开[销支] 花[销费掉] 费用 收入 收支 进账 结余 余额 退款 记[录账] 明细 详[情细] 流水 清单 账[单本目] 交易 汇总 总结 统计 合计 概[况览] 情况 状况 报[表告] 分析 占比 比例 [盘复][点盘]
  平衡 对比 比较 相比 分别 分类 类别 方面 地方 哪[里儿] 东西 金额 数据 [每按各哪]一?个?[天日月] 最[大贵高多近新] 搜索 查询 包含 关于 显示 调出 列[出表举] 逐[条笔项] 具体 所有 全部 一共 总共 大概 到底 究竟 目前 现在 已经 为止 期间 以来 上一?次 刚[才刚] 进去 主要 整体 总体
  导出 下载 表格 文件 格式`);
/** Any other character may narrow a question, as 除, 非 and 外 do. */
const CHINESE_PARTICLES =
  /[我们咱你请帮给把想要让查看找搜翻算列说讲记花用买付交刷赚挣存攒剩的得了过着呢吗么吧啊呀啦是有在从到至和跟与比都共总计又就也再才上下里中内这那哪些啥个一笔条项份钱账类按各每多出成为来好没]/;
const ENGLISH =
  anyOf(`i i'm i've me my we we've our us you the an? this that these those it its there is are was were be been am do does did have has had
  can could would will please thanks hey hi ok okay and or so far now then just already yet ever about of on in at for from to with by per as during between up down out back
  how how's what what's which where when much many more most less(?=_than|$) than tell give show see view display pull get check look(?:ing)? list itemi[sz]ed? search find containing matching want like know need let's let
  spen[dt] spending overspen[dt] overspending expenses? expenditures? income earn(?:ed|ings?)? ma[dk]e costs? transactions? entry entries items? purchases? records? ledger history activity details?
  summary summari[sz]e sum totals? overall altogether overview report recap breakdown break add net balance money went came blow lot go gone going damage doing saved? buy bought pay paid payments? refunds? everything anything all any
  compared? comparison vs versus each every single one separately respectively category categories daily monthly (?<=(?:by|per|each|which)_)(?:day|month) times?
  largest biggest expensive priciest highest top last latest recent(?:ly)? log(?:ged)? recorded export download csv excel xlsx spreadsheet file`);
const BOUND = /(?:不超过|[低小少高大多]于|超过|不到|\b(?:under|below|over|above|at (?:most|least)) )?¤(?:以[上下内])?/;
const HOW_MANY = /[\d两二三四五六七八九十]{1,3}(?=[笔条个项])|\b(?:\d{1,2}|two|three|four|five|ten)\b/;
const NEUTRAL = words`${BOUND}|${CHINESE}|${CHINESE_PARTICLES}|\b${ENGLISH}\b(?!')|'s\b|[,，。.!?:;、"“”()~-]`;
/** Any other word that opens a clause may set it against the last, as in "everything but food". */
const JOINING = /and|then|also|然后|还有|\P{L}/gu;
/** Beside a thing these only mean spending. Alone, they narrow it to food. */
const CONSUMING = /[吃喝]/;
/** An account filter finds what a person paid or owes, and not what was spent in their company. */
const COMPANY = /(?:[和跟与]|with )☺/;

/** The refusal to answer a question that has words which `filter` does not stand for. Null if it has none. */
export function refuseUnread(reading: Reading, filter: Args, book: Book): Step | null {
  const { keyword, member, account, category, pageSize } = filter;
  const names = [keyword, member, account].filter((name) => typeof name === 'string').map(fold);
  const categoryWord = category ? findCategory(reading.text, true)?.word : undefined;
  const read = [...names, categoryWord, category].filter((word) => typeof word === 'string');
  const wordsRead = new RegExp([...read.map((word) => `${escaped(fold(word))}[a-z]{0,3}`), '$^'].join('|'));
  const isRead = ({ name, fits }: Party): boolean =>
    [name, fits[0]?.name ?? name].some((it) => names.includes(fold(it)));

  const restOf = (phrase: Phrase): string => {
    const rest = phrase.parties.every(isRead) && !phrase.has(COMPANY) ? phrase.without(/[▣☺]/) : phrase;
    const uncounted = (pageSize ? rest.without(HOW_MANY) : rest).without(wordsRead);
    return ((keyword ?? category) ? uncounted.without(CONSUMING) : uncounted).without(NEUTRAL).typed;
  };
  const unread = phrasesOf(reading, book).flatMap(({ phrase, opener }) => [
    opener.replace(JOINING, ''),
    restOf(phrase),
  ]);
  // In 上个月的周末 the second period narrows the first.
  const nested = reading.times.filter(({ from }, at) => {
    const before = reading.times[at - 1];
    return before && /^(?:的|里的?|'s | in | of | on )?$/.test(reading.text.slice(before.to, from));
  });
  const left = [...unread, ...nested.map(({ from, to }) => reading.message.slice(from, to))].filter(Boolean).join(' ');
  return left ? { say: 'unreadQuestion', words: wordsHolding(left, reading.message) } : null;
}

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** The message's whole words for what is left of it, since 除 alone means less to a reader than 除了. */
function wordsHolding(left: string, message: string): string {
  const pieces = left.match(/\p{Script=Han}|[^\s\p{Script=Han}]+/gu) ?? [];
  const holds = (word: string): boolean =>
    pieces.some((piece) => (hasChinese(piece) ? word.includes(piece) : word === piece));
  const found = [...segmenter.segment(message)].map(({ segment }) => segment).filter(holds);
  return [...new Set(found)].join(' ') || left;
}
