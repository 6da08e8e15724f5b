import { anyOf } from '#language';
import { isDebt } from '../grammar/parties.js';
import { words, type Phrase } from '../grammar/phrase.js';
import { factOf, type Fact } from './fact.js';

const OWED = /欠款?|待还|负债|\bowe\b/;
const HOLDS = words`${OWED}|余额|市值|家底|资产|[有剩值]|(?<=现在|目前|实际|[数看查]了下)是|\b${anyOf("balance has have i've there's is stands worth on_hand")}\b`;
const BESIDE = words`${anyOf('我 先 把 的 钱包 里面? 上 账户 各 现在 目前 当前 实际上? 应该 一共 总共 [数看查]了下 更新 [设修][置改] [改设调] 成 是 为 还 只 就 下 了 钱')}
  |\b${anyOf('i my the current currently now right still left got in on it at to of (?:down|up)_to set update there')}\b|[ :，¤▣-]`;

/** A stated balance is made only of these words, in any order. */
const BALANCE = words`${HOLDS}|${BESIDE}`;

/** A stated balance: 工行卡还有8600. After one, a bare account and amount count as a balance too. */
export function readBalance(phrase: Phrase, previous: Fact | undefined): Fact | undefined {
  const [account, another] = phrase.parties;
  const saysSo = phrase.has(HOLDS) || previous?.type === 'balance';
  if (!account || another || account.vague || !saysSo || !phrase.hasOnly(BALANCE)) return undefined;
  const fact = { ...factOf('balance', phrase, ''), account };
  if (phrase.has(OWED) || phrase.has(/- ?¤/)) return { ...fact, amount: -fact.amount };
  // A card's "balance" is what is owed on it, but 信用卡还有5000 may be what is left to spend.
  return isDebt(account) ? { ...fact, amount: -fact.amount, doubtful: !phrase.has(/balance/) } : fact;
}
