/** Something that a write wants sent once it has committed. */
export interface OutboxMessage {
  key: string;
  /** The name of the `@Sender` that sends it. */
  sender: string;
  userId: string;
  /** JSON. */
  payload: string;
  createdAt: Date;
}

export interface DeliveryState {
  status: 'waiting' | 'delivered' | 'abandoned';
  /** When it may next be taken, or when it ended. */
  dueAt: Date;
}

export interface Outbox {
  /** Joins the transaction of the write that calls it. */
  add(message: OutboxMessage): Promise<void>;
  /** Takes an outbox message that is due, counts the try, and keeps it from other executors until `until`. */
  takeDue(senders: string[], now: Date, until: Date): Promise<(OutboxMessage & { tries: number }) | null>;
  record(key: string, state: DeliveryState): Promise<void>;
  erase(userId: string): Promise<void>;
}
