import type { Connection } from 'mongoose';
import { type CallSecrets, type EventLog, type Logger, type SharedDatabase, StartupError } from '#platform';
import type { DeclaredToolset } from '../declare/collect-tools.js';
import { Attempts } from '../external/attempts.js';
import { ExternalCalls, FOLLOW_UP_MS } from '../external/external-calls.js';
import { OutboxRelay, RELAY_MS } from '../outbox/outbox-relay.js';
import type { TransactionalStore } from '../receipts/transactional-store.js';
import type { TimedWork } from '../timed/every.js';
import type { Toolset } from '../toolset.js';
import { CallRunner } from './call-runner.js';
import { Invoker } from './invoker.js';
import { NameBoard } from './name-board.js';
import type { RunningCalls } from './running-calls.js';

interface Surroundings {
  connection: Connection;
  shared: SharedDatabase;
  store: TransactionalStore;
  events: EventLog;
  secrets: CallSecrets;
  running: RunningCalls;
  announceNames: (id: string) => Promise<unknown>;
  log: Logger;
}

/** A toolset's runner, and the timed work that finishes what its calls leave behind. */
export async function createRunner(
  toolset: Toolset,
  declared: DeclaredToolset,
  { connection, shared, store, events, secrets, running, announceNames, log }: Surroundings,
): Promise<{ runner: CallRunner; chores: TimedWork[] }> {
  const models = Object.values(connection.models);
  if (toolset.postgres && models.length > 0) {
    throw new StartupError('A toolset has "postgres" or "models", not both: one transaction cannot cover the two.');
  }
  // Indexes cannot be built inside a transaction, and unique ones must hold from the first write.
  await Promise.all(models.map((model) => model.init()));

  const invoker = new Invoker(declared.tools, { files: shared.files, events, secrets }, running);
  const external = new ExternalCalls(declared.tools, invoker, new Attempts(shared.attempts, toolset.name), log);
  const relay = new OutboxRelay(declared.senders, store.outbox, log);
  const names = new NameBoard(shared.names, toolset, announceNames, log);
  const chores: TimedWork[] = [
    { name: 'unknown outcomes', pauseMs: FOLLOW_UP_MS, run: ({ now }) => external.followUp(now) },
    { name: 'outbox', pauseMs: RELAY_MS, run: ({ now }) => relay.sendDue(now) },
    ...(store.chores ?? []),
  ];
  const parts = { connection, invoker, receipts: store.receipts, external, relay, names };
  return { runner: new CallRunner(declared, parts), chores };
}
