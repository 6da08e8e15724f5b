import type { Args, CallContext } from '#contracts';
import type { FileInfo, NewFile, StoredFile } from '#platform';

export interface Progress {
  done: number;
  total?: number;
  message?: string;
}

/** What a tool is told beside its arguments. None of it comes from the model. */
export interface Call<Staged = unknown> extends CallContext {
  /** The same on every delivery of this call. Give it to other systems as an idempotency key. */
  key: string;
  /** The user's roles when the run began. */
  roles: string[];
  /** `now` as a calendar day in the user's zone, `YYYY-MM-DD`. */
  today: string;
  /** Aborted when the tool's time is up, or its run is cancelled. */
  signal: AbortSignal;
  /** What the tool's `@Stage` method returned. */
  staged: Staged;
  /** The calling user's files, and nobody else's. Those that are saved with one `copyOf` are stored once. */
  files: {
    find(id: string): Promise<StoredFile | null>;
    save(file: NewFile): Promise<FileInfo>;
  };
  /** Sends a `tool_progress` event, at most five times a second. */
  progress(progress: Progress): void;
  /** In a write: has the `@Sender` of this name send `payload`, which is JSON, if and only if the write commits. */
  afterCommit(sender: string, payload: unknown): void;
}

/** What a `@Sender` is told beside its payload. */
export interface Delivery {
  /** The same on every try, for the receiver to drop repeats by. */
  key: string;
  userId: string;
  createdAt: Date;
  /** Aborted after 10 seconds. */
  signal: AbortSignal;
}

/** What a tool returns to word its own result. The toolkit adds `success: true`, and a `message` if there is none. */
export interface Outcome {
  /** One line in the user's language, from which a reply can be made with no model. */
  message: string;
}

/** What a `@Preview` method returns where the call needs consent. */
export interface Proposal {
  /** What would happen, in words for the user. */
  message: string;
  /** Whatever else must be unchanged when the approved call runs, such as ids and versions. JSON. */
  basis?: unknown;
  /** The same as fields, for a client that draws the request itself. JSON. It is not compared when the call runs. */
  details?: Record<string, unknown>;
}

/**
 * Refuses a call: its changes are rolled back, and the model or caller gets `{success: false, code, message}`.
 * From an external tool it means that nothing was done, so throw it only where that is certain.
 * Over REST, `forbidden` is a 403, `not_found` a 404, `conflict` a 409, and any code of your own a 422.
 */
export class ToolError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Args = {},
  ) {
    super(message);
  }
}

/**
 * Thrown by a write whose staged work has gone stale. The toolkit stages it afresh a few times, and then refuses the
 * call as a `conflict` with this message.
 */
export class StageAgain extends ToolError {
  constructor(message: string) {
    super('conflict', message);
  }
}
