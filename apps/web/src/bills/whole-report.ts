import type { ImportReport } from '#ledger/api';

const ADDED_SINCE = { placed: 0, checks: [], accounts: [], withoutAccount: 0, doubtful: [], doubtfulCount: 0 };

/** A result that version 1 of the ledger stored says nothing of accounts, checks or doubtful rows. */
export const wholeReport = (report: ImportReport): ImportReport => ({ ...ADDED_SINCE, ...report });
