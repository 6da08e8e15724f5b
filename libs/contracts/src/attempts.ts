/** How long a call's outcome is kept. A call is refused once its deadline, at most a day away, has passed. */
export const OUTCOME_LIFETIME_MS = 30 * 24 * 3600_000;

/**
 * A call of an external tool, stored in the shared database before the tool runs. While it has no `result`, its
 * outcome is unknown, and it is kept.
 */
export interface AttemptRecord {
  /** The call's key. */
  _id: string;
  toolset: string;
  tool: string;
  runId: string;
  /** Removed, with the arguments and the result, when the user is erased. */
  userId?: string;
  /** The `CallJob` as JSON, from which the call is tried again or looked up. */
  job?: string;
  /** A digest of the tool's required arguments, by which a repeat of the call is known. */
  subject?: string;
  startedAt: Date;
  /** How often the tool has been started. */
  tries: number;
  /** Until when an idempotent tool may be started again. */
  retryUntil?: Date;
  /** Set while a try after the first is under way: when that try is presumed lost. */
  tryingUntil?: Date;
  /** When an executor should next try it again or look it up. */
  dueAt?: Date;
  /** When it stops counting as running and starts counting as unknown. Removed once there is a result. */
  unknownAt?: Date;
  /** The caller may have been told that the outcome is unknown. It stays set after a result comes. */
  wasUnknown?: true;
  /** What its last try threw. */
  cause?: string;
  /** The `ToolResult` as JSON. */
  result?: string;
  /** An operator set the result. A late result from the tool replaces it. */
  byOperator?: true;
  /** Set until a gateway has copied the result into the run. */
  untold?: true;
  expiresAt?: Date;
}

/** The update that stores an attempt's result. */
export const decidedAs = (result: object): Pick<AttemptRecord, 'result' | 'untold' | 'expiresAt'> => ({
  result: JSON.stringify(result),
  untold: true,
  expiresAt: new Date(Date.now() + OUTCOME_LIFETIME_MS),
});
