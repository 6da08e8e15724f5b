import { createHash } from 'node:crypto';
import type { EntryFacts } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { mainCategory } from '../core/entry/lines.js';
import { toOrigin } from '../core/entry/origin.js';
import { typedEvidence } from '../matching/payment.js';

/** A bank's message as a row. Only a digest of its text is kept, since it may give a balance. */
export function smsEvidence(id: string, facts: EntryFacts, text: string): Evidence {
  const { date, type, lines, amountMinor } = facts;
  const digest = createHash('sha256').update(text.normalize('NFKC').replace(/\s+/g, '')).digest('hex').slice(0, 24);
  const isIncoming = type === 'transfer' ? !lines[0]!.account : type !== 'expense';
  return {
    ...typedEvidence(id, facts),
    row: { kind: 'sms', date, filedAs: mainCategory(lines), ...(isIncoming && { isIncoming }) },
    // One message can tell of two amounts, such as a payment and its fee.
    origins: [toOrigin('sms', { key: `${date} ${amountMinor}`, id: digest, party: '', text: '' })],
  };
}
