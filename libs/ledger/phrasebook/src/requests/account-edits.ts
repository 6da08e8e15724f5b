import type { Reading } from '#language';
import type { Conversation } from '../conversation.js';
import { phrasesOf, type Phrase } from '../grammar/phrase.js';
import { onlyAccountIn } from '../facts/via.js';
import type { Edit } from './edits.js';

const POINTER = /(?:刚[才刚]的?)?(?:[那这上]一?[笔条]|刚[才刚]的?)|\b(?:that(?: one)?|the last one)\b/;
const CHANGING = /不对|[记写说]?错了|其实|应该|把|账户|改[成为到用]|换成|\b(?:no|actually|change|move)\b/;

/** 刚才那笔是微信付的, or just 微信付的 straight after an entry. */
export function readAccountEdit(reading: Reading, { book, history }: Conversation): Edit | null {
  const phrase = phrasesOf(reading, book).reduce<Phrase | undefined>(
    (all, next) => all?.plus(next.phrase) ?? next.phrase,
    undefined,
  );
  const [account, another] = (phrase && onlyAccountIn(phrase.without(POINTER).without(CHANGING))?.fits) ?? [];
  if (!phrase || !account || another || account.kind === 'person' || /[?吗]/.test(reading.text)) return null;
  const written = history.at(-1)?.outcomes.filter(({ name }) => name === 'create_item') ?? [];
  // A transfer has two accounts, and the words do not say which is meant.
  if (written.some(({ args }) => args.type === 'transfer') || (written.length === 0 && !phrase.has(POINTER)))
    return null;
  return { tool: 'update_item', target: { latest: false }, changes: { account: account.name } };
}
