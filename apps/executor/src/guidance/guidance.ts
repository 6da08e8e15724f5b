import { DEFAULT_CATEGORIES } from '#ledger/categories';
import { LEDGER_VOCABULARY } from '#ledger/words';
import type { Guide } from '#toolkit';
import { EXAMPLES } from './examples.js';
import { KINDS } from './kinds.js';
import { TOOL_GUIDES } from './tool-guides.js';

export const GUIDE: Guide = {
  tools: TOOL_GUIDES,
  examples: EXAMPLES,
  kinds: KINDS,
  vocabulary: LEDGER_VOCABULARY,
  noRepeats: true,
  showCurrency: true,
  standInFirst: true,
};

/** Sent with every request, so it is kept short. */
export const GUIDANCE = [
  "You keep the user's ledger. Each amount paid or received is one create_item. Record nothing that is only planned, supposed or asked about.",
  'Money back for a purchase is a refund. Moving money between accounts, repaying a card, lending and borrowing are transfers. A person who owes or is owed is an account: add a new one first. Their share of a bill is a split. For "my card", give account "card".',
  'A balance is for set_balance, what repeats for edit_schedule, sharing a book for edit_book, and a correction for update_item.',
  `Categories: ${DEFAULT_CATEGORIES.map(({ chinese }) => chinese).join(' ')}.`,
  'Take ids and figures from results, and never add currencies together. Pass on budget warnings, and what a result says of a stated balance.',
].join('\n');
