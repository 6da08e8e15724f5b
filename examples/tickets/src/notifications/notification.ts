import { Schema } from 'tallyline/toolkit';

const KEPT_SECONDS = 30 * 86_400;

/** A row of the outbox. */
export interface Notification {
  /** The key of the call that made it. */
  _id: string;
  userId: string;
  text: string;
  createdAt: Date;
  status: 'waiting' | 'delivered' | 'abandoned';
  tries: number;
  /** When a courier may next take it. */
  dueAt: Date;
}

export const notificationModel = {
  name: 'Notification',
  schema: new Schema<Notification>({
    _id: String,
    userId: { type: String, index: true },
    text: String,
    createdAt: { type: Date, expires: KEPT_SECONDS },
    status: String,
    tries: Number,
    dueAt: Date,
  }).index({ status: 1, dueAt: 1 }),
};
