import { groundCalls } from '#language';
import { LEDGER_VOCABULARY as vocabulary } from '#ledger/words';
import { Chat } from '../../libs/ledger/phrasebook/src/testing/chat.js';
import type { DateRow, Entry, UtteranceRow } from './rows.js';

type Args = Record<string, unknown>;

const ENTRY = { day: 'date', amount: 'amount' };
const PERIOD = { month: 'month', start: 'startDate', end: 'endDate' };

function ground({ text, today }: DateRow | UtteranceRow, fields: object, calls: Args[]): Args[] {
  const round = calls.map((args) => ({ name: 'tool', args, fields }));
  return groundCalls({ message: text, context: { today }, vocabulary, calls: round, earlier: [] }).map(
    ({ args }) => args,
  );
}

const fault = ({ text }: { text: string }, got: string, wanted: string): string[] =>
  got === wanted ? [] : [`${text} → ${got}, wanted ${wanted}`];

/** The model picks the right tool, and gives no time at all. */
export function dateFaults(row: DateRow): string[] {
  const { amount, start, end, today } = row;
  if (amount) return fault(row, `${ground(row, ENTRY, [{ amount }])[0]?.date ?? today}`, start ?? today);
  const [{ startDate = null, endDate = null } = {}] = ground(row, PERIOD, [{}]);
  return fault(row, `${startDate}..${endDate}`, `${start}..${end}`);
}

/** What a model may do with an entry's date. */
export const MODELS = {
  right: (date: string) => date,
  silent: () => undefined,
  wrong: (date: string, today: string) => (date === today ? date : '2023-10-05'),
};

/** The model gets everything right except, perhaps, the dates. */
export function mendingFaults(row: UtteranceRow, model: keyof typeof MODELS): string[] {
  const entries = row.expect.creates ?? [];
  const calls = entries.map(({ amount, date }) => ({ amount: Number(amount), date: MODELS[model](date, row.today) }));
  const dates = ground(row, ENTRY, calls).map(({ date }) => date ?? row.today);
  return fault(row, dates.join(), entries.map(({ date }) => date).join());
}

const inWords = (entries: Entry[]): string =>
  entries.map(({ type, amount, currency = 'CNY', date }) => `${type} ${Number(amount)} ${currency} ${date}`).join('; ');

/** The calls and drafts, or else the start of the reply. */
export const gistOf = ({ calls, drafts = [], reply }: Awaited<ReturnType<Chat['send']>>): string =>
  calls.length + drafts.length > 0
    ? JSON.stringify([...calls, ...drafts])
    : `${reply.slice(0, 20)}…${reply.slice(-20)}`;

/** A fault is a wrong write if anything was written, and otherwise a miss. */
export async function phrasebookFaults(row: UtteranceRow): Promise<string[]> {
  const { creates = [], read, start, end } = row.expect;
  const chat = new Chat(row.today);
  const sent = await chat.send(row.text);
  const [written, wanted] = [inWords(chat.items), inWords(creates)];
  if (written && written !== wanted) return [`wrong write: ${row.text} → ${written}, wanted ${wanted || 'none'}`];
  const asked = sent.calls.some(({ name, args }) => name === read && args.startDate === start && args.endDate === end);
  if (written === wanted && (!read || asked)) return [];
  return [`missed: ${row.text} → ${gistOf(sent)}`];
}
