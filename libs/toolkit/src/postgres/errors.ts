/** PostgreSQL could not be reached. The work waits, and does not use up a try. */
export class PostgresOutage extends Error {}

/** SQLSTATEs of a server that is unreachable, stopping, starting, full, or no longer the primary. */
const OUTAGE_STATES = /^(08(?!P01)|57P0|53300|25006)/;
const CONFLICT_STATES = /^(40001|40P01)$/;
const NETWORK_CODES = /^(ECONN\w+|E(HOST|NET)(UNREACH|DOWN)|ETIMEDOUT|EPIPE|ENOTFOUND|EAI_AGAIN|EADDRNOTAVAIL)$/;
/** `pg` gives its own connection errors no code. */
const LOST_CONNECTION = /^(Connection terminated|timeout (expired|exceeded)|Client (has encountered|was closed))/;
/** PgBouncer gives a wrong login or setting the same SQLSTATE as an outage, so only the words tell them apart. */
const POOLER_REFUSAL = /no such (database|user)|auth|login rejected|unsupported|not (allowed|supported)|SSL required/i;

/** The fields of `pg`'s DatabaseError, or the code of a system error. */
interface Fault {
  message?: string;
  code?: string;
  severity?: string;
  routine?: string;
  syscall?: string;
}

/** The SQLSTATE of an error that the server sent. */
export const stateOf = (error: unknown): string | undefined =>
  (error as Fault | undefined)?.severity && (error as Fault).code;

export const isConflict = (error: unknown): boolean => CONFLICT_STATES.test(stateOf(error) ?? '');

/** Whether waiting may mend an error. It cannot mend a bad certificate, a wrong password or a bad query. */
export function isTemporary(error: unknown): boolean {
  const { message = '', code = '', routine, syscall } = (error ?? {}) as Fault;
  const state = stateOf(error);
  // PostgreSQL uses 08P01 for a malformed query, and names the routine that found it. PgBouncer names none.
  if (state === '08P01') return !routine && !POOLER_REFUSAL.test(message);
  if (state) return OUTAGE_STATES.test(state);
  return syscall === 'connect' || NETWORK_CODES.test(code) || LOST_CONNECTION.test(message);
}

export const outageFrom = (error: unknown): PostgresOutage =>
  // An error that combines those of several addresses has a code and no message.
  new PostgresOutage((error as Fault).message || (error as Fault).code, { cause: error });
