import type { ChangeKind } from '#ledger/api';
import type { ToolError } from '#toolkit';
import type { Change } from '../core/change/change.js';
import { conflict } from '../wording/refusals.js';

/**
 * What to do instead of an undo. An undo can be redone by whoever made it, and these could not: only a member writes
 * to a book, and nobody gets back in without a member's consent.
 */
const INSTEAD: Partial<Record<ChangeKind, [string, string]>> = {
  add_book: [
    '新建账本不能撤销。可以改为退出它：没有记录和其他成员的账本会随之删除。',
    'Adding a book is not undone. Leave it instead, which removes it if it has no entries and no other member.',
  ],
  join: [
    '加入账本不能撤销。可以由这位成员退出，或由所有者把对方移出。',
    'Joining a book is not undone. Instead, the member can leave, or the owner can remove them.',
  ],
  leave: [
    '退出账本不能撤销。再加入需要成员发出新的邀请。',
    'Leaving a book is not undone. To come back takes a new invitation from a member.',
  ],
};

export const FINAL_KINDS = Object.keys(INSTEAD) as ChangeKind[];

export const isFinal = ({ kind }: Change): boolean => FINAL_KINDS.includes(kind);

export const notUndone = ({ kind }: Change, locale: string): ToolError => conflict(locale, ...INSTEAD[kind]!);
