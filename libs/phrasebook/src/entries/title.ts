import { anyOf, blankOut, everywhere, fold, pattern, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Piece } from './pieces.js';

const MAX_TITLE_LENGTH = 60;

/** Words about the act of paying or recording, which say nothing of what was paid for. */
const FILLER = everywhere(pattern`
  (?:请|麻烦你?|能不能|可以)?(?:帮我|给我)?(?:补?记(?:一笔|一下|个账|账|上|下|录一下|成一笔)|补记|补上|入账) | [，, ](?:好吗|行吗|可以吗|谢谢) | 忘记?了?记了? | 还?没记
  | ${anyOf(`一共 总共 合计 总计 共计? 加起来 花了 花费了? 花掉 用了 付了 支付(?!宝)了? (?<=退[票货])退了 实付 实际 消费了? 支出 收入(?=[\\s:\\0]{1,12}[一-鿿]) 到账了? 原价 标价 本来 原本 成交 入手 [买拿]下了? [砍讲还]价?到 [哦啊]?不是 打完折 折后 券后 最后 到手 [哦啊]?不对 [哦啊]不 [说记写打]?错了 应该是 大概 大约 左右 差不多
    其实 刚才 刚刚 早上 上午 中午 下午(?!茶) 晚上 那天 当天 然后 还有 另外 单价 人均 我[出付]了? (?:我们)?(?:[两三四五六\\d]个?人)?[平均分]摊 我的?那份 每[个杯瓶份张件盒斤晚人]`)}
  | \b${anyOf(`(?:can|could)_you please log(?:_it)? record add(?:ed)? as_one(?:_entry)? spent paid bought cost(?:_me)? came_(?:to|in) grabbed picked_up (?:in_)?total altogether each apiece
    i_meant? no_wait sorry actually oops make_that (?:with|after)_(?:an?_|the_|my_)?(?:coupon|discount|voucher) my_(?:share|half|part) got_it only ended_up_paying originally morning afternoon evening`)}\b`);

const EDGE_WORD = pattern`[\s,，。.;:!?、+=()\x7e-] | ^'s\b | \b${anyOf('i we it that this a an the my on for at of in to and then but was were is just also got about around with plus no x')}(?![a-z'-])`;
const LEADING = pattern`^(?:${EDGE_WORD}|[我又还也就刚是的了]|[买交]了[个点些]?|[买交]的)+`;
const TRAILING = pattern`(?:${EDGE_WORD}|[我是的了吧啊呀哦])$`;

/** All that the pieces say besides amounts, times and fillers, in the user's own words. */
export function wordingOf(reading: Reading, pieces: Piece[]): string {
  const folded = blankOut(
    blankOut(reading.text, reading.times, '\0'),
    pieces.map(({ amount }) => amount),
    '\0',
  );
  const fragments = pieces.flatMap(({ from, to }) => {
    const kept = folded.slice(from, to).replace(FILLER, (filler) => '\0'.repeat(filler.length));
    return [...kept.matchAll(/[^\0]+/g)].map(({ 0: text, index }) => {
      const start = from + index + (LEADING.exec(text)?.[0].length ?? 0);
      let end = Math.min(from + index + text.length, start + MAX_TITLE_LENGTH);
      for (let edge; (edge = TRAILING.exec(folded.slice(start, end)));) end -= edge[0].length;
      return reading.message.slice(start, end);
    });
  });
  return fragments.filter(Boolean).join(' ').replace(/\s+/g, ' ').slice(0, MAX_TITLE_LENGTH).toWellFormed().trim();
}

/** What was paid for. Of 好累，打了个车，38，心疼 that is the clause which names a known thing. */
export function titleOf(reading: Reading, pieces: [Piece, ...Piece[]]): string {
  const [{ from, to, clause }] = pieces;
  const around = reading.clauses.filter((other) => other.to > from && other.from < to && other.opener !== 'and');
  const named = (around.length > 1 ? [clause, ...around.reverse()] : [])
    .map((other) =>
      wordingOf(reading, [{ ...pieces[0], from: Math.max(from, other.from), to: Math.min(to, other.to) }]),
    )
    .find((wording) => findCategory(fold(wording), true));
  return named ?? wordingOf(reading, pieces);
}
