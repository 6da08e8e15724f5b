import { Schema } from 'tallyline/toolkit';

export const PRIORITIES = ['low', 'normal', 'high'] as const;
export const STATUSES = ['open', 'closed'] as const;

export type Priority = (typeof PRIORITIES)[number];
export type Status = (typeof STATUSES)[number];

export interface Ticket {
  /** A model with this field is emptied of a user's documents when that user is erased. */
  userId: string;
  number: number;
  title: string;
  details?: string;
  priority: Priority;
  status: Status;
  openedOn: string;
  closedOn?: string;
  resolution?: string;
}

/** The last ticket number that a user was given. */
export interface Counter {
  userId: string;
  last: number;
}

export const ticketModel = {
  name: 'Ticket',
  schema: new Schema<Ticket>({
    userId: String,
    number: Number,
    title: String,
    details: String,
    priority: String,
    status: String,
    openedOn: String,
    closedOn: String,
    resolution: String,
  }).index({ userId: 1, number: -1 }, { unique: true }),
};

export const counterModel = {
  name: 'Counter',
  schema: new Schema<Counter>({ userId: { type: String, unique: true }, last: Number }),
};

export type TicketView = Omit<Ticket, 'userId'>;

export function viewOf(ticket: Ticket): TicketView {
  const { number, title, details, priority, status, openedOn, closedOn, resolution } = ticket;
  return { number, title, details, priority, status, openedOn, closedOn, resolution };
}
