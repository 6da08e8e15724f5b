import { call, type Stack, type User, waitFor } from '../../support/index.js';

export const entry = (title: string) => ({ category: '餐饮', amount: 20, title });

/** It runs unasked only for a message that holds its amount, 20. */
export const create = (title: string) => call('create_item', entry(title));

/** A script that makes one entry, and replies. */
export const recording = (stack: Stack, title = 'coffee') => stack.model.script('记一笔20', [create(title), '记好了']);

export const titlesOf = async (user: User) => (await user.items()).map(({ title }) => title).sort();

/** Each call's `success`, or its code. */
export const outcomesOf = (run: any) => run.toolCalls.map(({ result }: any) => result?.code ?? result?.success);

export const runWhen = (user: User, id: string, what: string, holds: (run: any) => unknown) =>
  waitFor(what, () => user.ok('GET', `/v1/runs/${id}`).then((run) => Boolean(holds(run)) && run), 60_000);

export const dispatched = (user: User, id: string) => runWhen(user, id, 'a call', (run) => run.toolCalls.length);

/** The run, once no call's outcome is in doubt. */
export const decided = (user: User, id: string) =>
  runWhen(user, id, 'every outcome', (run) => run.reply && !outcomesOf(run).includes('outcome_unknown'));

/** The text that a client shows after these events. */
export const textOfEvents = (events: { event?: string; data: any }[]) =>
  events.reduce(
    (text, { event, data }) => (event === 'reply_reset' ? '' : event === 'reply_delta' ? text + data.text : text),
    '',
  );
