import { numberOf } from '#language';
import { readMessage } from '#ledger/words';
import type { Conversation } from '../conversation.js';
import { sayingIn } from '../replies/sayings.js';
import { callTo, type Step } from '../step.js';
import { readAccountEdit } from './account-edits.js';
import { readEdit } from './edits.js';
import { candidatesFor } from './find-entry.js';
import type { Order } from './orders.js';

const POSITION =
  /^(?:第|number |the |#)?(\d{1,2}|[一二三四五六七八九十]|first|second|third|fourth|fifth)(?:[个笔条]| one)?$/;

/** "2", after the phrasebook has asked which entry to change. */
export function readChoice({ text }: Order, conversation: Conversation): Step | null {
  const { history, today, chinese } = conversation;
  const [last, position] = [history.at(-1), POSITION.exec(text)?.[1]];
  if (!last || !position || sayingIn(last.reply) !== 'whichOfThese') return null;
  const asked = readMessage(last.message, last.context?.today ?? today);
  const edit = readAccountEdit(asked, { ...conversation, history: history.slice(0, -1) }) ?? readEdit(asked, chinese);
  if (!edit || 'say' in edit) return null;
  const item = candidatesFor(edit, last, history.slice(0, -1))[numberOf(position) - 1];
  return item ? callTo(edit.tool, { id: item.id, ...edit.changes }) : { say: 'noSuchEntry' };
}
