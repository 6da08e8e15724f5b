import { fold } from './text/fold.js';
import { anyOf } from './text/pattern.js';

/** Longer messages say more than yes or no. */
const MAX_ANSWER_LENGTH = 40;

/** 对吧 and 是吧 are left out, since they ask. */
const YES =
  anyOf(`[是对好]的?[啊呀]? 好[吧嘞] 嗯 行[啊吧]? 可以 没[错錯] 没[问問][题題] [确確][认認定] 同意 要?记[上吧下]? 👍
  yes yeah yep yup y sure ok okay alright all_right of_course correct that's_right confirm(?:ed)? approved? go_ahead
  (?:do|log|record)_it`);
const NO = anyOf(`不是?的? 不[对用要记行好]了? 不可以 不同意 别记 否 算了吧? 取消吧? 👎
  no nope nah n cancel decline don't(?:_do_it)? do_not`);
const COURTESY = /谢谢|\b(?:please|thanks|thank you)\b/g;

const madeOf = ({ source }: RegExp): RegExp => new RegExp(`^(?:(?:${source})(?: |(?![a-z])))+$`);
const [ONLY_YES, ONLY_NO] = [madeOf(YES), madeOf(NO)];

const spaced = (text: string): string =>
  text
    .replace(/[.,，!。、~…"“”\s]+|\B'|'\B/g, ' ')
    .replace(/ +/g, ' ')
    .trim();

/** True for a plain yes, false for a plain no, and null for a message that says more, says both, or asks. */
export function yesOrNoIn(message: string): boolean | null {
  if (message.length > MAX_ANSWER_LENGTH) return null;
  const text = fold(message.normalize('NFKC'));
  if (spaced(text) === 'please') return true;
  const words = spaced(text.replace(COURTESY, ' '));
  return ONLY_YES.test(words) ? true : ONLY_NO.test(words) ? false : null;
}
