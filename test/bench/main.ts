// Usage: npm run bench [-- part ...]. Each part gets servers of its own. It exits with 1 if a target is missed.
import { Argument, program } from 'commander';
import { Stack } from '../support/index.js';
import { benchExecutors } from './executors.js';
import { benchFlood } from './flood.js';
import { benchImport } from './import.js';
import { benchLargeLedger } from './large-ledger.js';
import { benchLongConversation } from './long-conversation.js';
import { benchMatching } from './matching.js';
import type { Figure } from './measure.js';
import { benchMigration } from './migration.js';
import { benchOrms } from './orms.js';
import { benchPeers } from './peers.js';
import { benchTurn } from './turn.js';
import { benchUiStream } from './ui-stream.js';
import { benchWaitingRuns } from './waiting-runs.js';
import { benchWaits } from './waits/waits.js';

const PARTS: Record<string, (stack: Stack) => Promise<Figure[]>> = {
  waits: benchWaits,
  turn: benchTurn,
  ui: benchUiStream,
  executors: benchExecutors,
  conversation: benchLongConversation,
  waiting: benchWaitingRuns,
  import: benchImport,
  matching: benchMatching,
  ledger: benchLargeLedger,
  migration: benchMigration,
  flood: benchFlood,
  orms: benchOrms,
  peers: benchPeers,
};

function report({ what, value, unit, target }: Figure): void {
  const shown = `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;
  const met = !target || ('atMost' in target ? value <= target.atMost : value >= target.atLeast);
  const goal = target && ('atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`);
  console.log(`  ${what.padEnd(52)}${shown.padEnd(16)}${goal ? `${goal}: ${met ? 'met' : 'MISSED'}` : ''}`.trimEnd());
  if (!met) process.exitCode = 1;
}

const chosen = program.addArgument(new Argument('[part...]').choices(Object.keys(PARTS))).parse().args;
// The peers are a large download, so they run only when they are named.
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS).filter((name) => name !== 'peers')) {
  console.log(part);
  const stack = await Stack.start();
  (await PARTS[part]!(stack).finally(() => stack.stop())).forEach(report);
}
