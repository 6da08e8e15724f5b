import type { Attachment } from './attachment.js';
import type { Names } from './guide.js';

/** What a model is told beside one user message. */
export interface MessageContext {
  /** `YYYY-MM-DD` in the user's zone. */
  today: string;
  weekday: string;
  timeZone: string;
  locale: string;
  currency: string;
  /** What the message's time phrases mean. A hint has `onlyForTools` where toolsets read its phrase differently. */
  times?: { phrase: string; start: string; end: string; onlyForTools?: string }[];
  /** What its amounts mean, where they are not written in plain figures. These may have `onlyForTools` too. */
  amounts?: { phrase: string; value: number; [unitField: string]: string | number }[];
  /** The message was forwarded, so nobody reads the reply or can answer a question in it. */
  unattended?: true;
  files?: Attachment[];
  /** The user's own names for things. Only the latest message has them. */
  names?: Names;
}
