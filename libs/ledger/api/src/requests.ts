import type { Result } from './common.js';
import type { ItemContent } from './items.js';

/** The `details` of a request for approval. */
export interface RequestDetails {
  /** The book that it is for, which is the one that was in use when its message was sent. */
  book: NonNullable<Result['book']>;
  /** For a draft of `create_item`: the entry that it would record. Absent while an account that it names is unknown. */
  item?: ItemContent & { date: string };
}
