import { anyOf } from '#language';
import { words, type Phrase } from '../grammar/phrase.js';

const MAX_TITLE_LENGTH = 60;

/** Words about the act of paying, which say nothing of what was paid for. */
const PAYING = words`(?:\b(?:of|for)\x20)?¤(?:的|钱)?|${anyOf(`一共 总共 合计 总计 共(?![享同])计? 加起来 花了 花费了? 花掉 用了 得了 应发 (?:充值?|转账?)了?(?=¤) 我的?那份 (?<=¤)多一点 先?付了 支付了? (?<=退[票货])退了 实付 实际 消费了? 支出 ^收入(?=.{2}) 到账了?
  原价 标价 吊牌价 本来 原本 成交 入手了? [买拿]下了? 打完折 折后 券后 最后 税[前后] 到手 实发 单价`)}
  |\b${anyOf('spent paid bought cost(?:_me)? came_(?:to|in) grabbed picked_up (?:in_)?total altogether set_me_back my_(?:share|half|part) (?:before|after)_tax')}\b`;
const EDGE = words`[\x20,，。.;:!?、+=()\x7e-]|\b${anyOf('back i we it that this a an the my on for at of in to and then but was were is got with plus x')}(?![a-z'-])`;
const EDGES = words`^(?:${EDGE}|[我还也就是的了]|[买交发]了(?:一?[个点些台件])?(?=.)|一[个台件部]|[买交]的|发(?=工资|奖金))+|(?:${EDGE}|[我是的了吧]){1,8}$`;

/** What an entry was for, in the user's own words. */
export const titleOf = (phrase: Phrase): string =>
  phrase.without(PAYING).without(EDGES).typed.slice(0, MAX_TITLE_LENGTH).toWellFormed().trim();
