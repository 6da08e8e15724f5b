import { anyOf, pattern } from '#language';
import { endsInDeclinedDraft, type Exchange } from '../conversation.js';
import { callTo, type Step } from '../step.js';
import type { Order } from './orders.js';

const LAST_CHANGE = pattern`(?:掉|了|[刚][才刚]的?|上一?[步笔条个次]|最后一?[步笔条]|[那这]一?[笔条个]|的?(?:操作|修改|记录|导入|删除)
  | \x20${anyOf('that it this the my last change entry one import edit deletion')}\b){0,6}`;
const UNDO = pattern`^(?:(?:[记写搞弄]错了|不对|no)[，,\x20]{0,2})?
  (?: (?:撤销|撤回|undo|revert)${LAST_CHANGE} | 把?${LAST_CHANGE}撤[销回][掉了]? | (?:scratch|cancel)\x20that | take\x20(?:that|it)\x20back )$`;
const RESTORE = pattern`^(?:恢复|重做|redo|restore)${LAST_CHANGE}$`;

/** Takes back all that the last message changed, newest first, or else the user's last change. */
export function readUndo({ text }: Order, history: Exchange[]): Step | null {
  const changes = (history.at(-1)?.outcomes ?? []).filter(({ result }) => result.changeId).reverse();
  const byId = (names: RegExp): Step | null => {
    const chosen = changes.filter(({ name }) => names.test(name));
    return chosen.length > 0
      ? { calls: chosen.map(({ result }) => ({ name: 'undo', args: { changeId: result.changeId } })) }
      : null;
  };
  if (UNDO.test(text) && endsInDeclinedDraft(history)) return { say: 'draftDropped' };
  if (RESTORE.test(text)) return byId(/^(?:undo|delete_item)$/);
  // A second "undo" goes further back, and does not redo.
  return UNDO.test(text) ? (byId(/^(?!undo$)/) ?? callTo('undo')) : null;
}
