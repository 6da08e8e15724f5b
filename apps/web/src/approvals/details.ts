import type { RequestDetails } from '#ledger/api';
import type { ToolCall } from '../api/types';

/** What the ledger says of a call that it asked about. Another toolset's details are its own affair. */
export const detailsOf = ({ details }: Pick<ToolCall, 'details'>): Partial<RequestDetails> => details ?? {};
