import type { GatewayClient } from '../client/gateway-client.js';
import type { ModelTraitsList, Toolset, User } from '../client/types.js';
import { printable } from '../printable.js';
import { readCliSettings } from '../settings.js';
import { LEDGER } from '../start/ledger-switch.js';
import { findRunningStack } from '../start/running-stack.js';
import { ledgerExercise, notesExercise } from './exercises.js';
import { OWN_TOOLSET, type OwnTools, serveOwnTools } from './own-tools.js';
import { Trial } from './trial.js';

const PROFILE = { name: 'tallyline doctor', timeZone: 'UTC', locale: 'en-US', currency: 'USD' };

/** Prints a line for each check, and tells whether all passed. A check that rests on a failed one is left out. */
export async function examine(admin: GatewayClient, model?: string): Promise<boolean> {
  let isWell = true;
  let isInterrupted = false;
  const check = async (name: string, run: () => Promise<string>): Promise<boolean> => {
    const began = Date.now();
    const [passed, finding] = await run().then(
      (text) => [true, text] as const,
      (error: Error) => [false, error.message] as const,
    );
    // Erasing the user fails the check that is under way, which is no finding.
    if (isInterrupted) await new Promise(() => {});
    const seconds = ((Date.now() - began) / 1000).toFixed(1);
    console.log(printable(`${passed ? '✓' : '✗'} ${name.padEnd(9)} ${finding} (${seconds} s)`));
    isWell &&= passed;
    return passed;
  };

  if (!(await check('Stores', () => reachStores(admin)))) return false;
  const { toolsets } = await admin.request<{ toolsets: Toolset[] }>('GET', '/v1/toolsets');
  const hasLedger = toolsets.some(({ name, retired }) => name === LEDGER && !retired);
  // The model is offered no other toolset, whose tools might reach the outside world.
  const profile = { ...PROFILE, toolsets: [hasLedger ? LEDGER : OWN_TOOLSET] };
  const user = await admin.request<User & { apiKey: string }>('POST', '/v1/users', profile);
  let ownTools: OwnTools | undefined;
  const erase = async (): Promise<string> => {
    const erasing = admin.request<{ waitingFor: string[] } | undefined>('DELETE', `/v1/users/${user.id}`);
    const unfinished = await erasing.finally(() => ownTools?.close());
    const isLeft = hasLedger && unfinished?.waitingFor.includes(LEDGER);
    const rest = isLeft ? '. Their data in the ledger goes when an executor answers' : '';
    return `the throw-away user is erased${rest}`;
  };
  const onInterrupt = (): void => {
    isInterrupted = true;
    void erase().finally(() => process.exit(130));
  };
  process.once('SIGINT', onInterrupt).once('SIGTERM', onInterrupt);

  const asUser = admin.as(user.apiKey);
  const trial = new Trial(asUser, model);
  const exercise = hasLedger
    ? ledgerExercise(asUser)
    : notesExercise(asUser, async () => (ownTools = await serveOwnTools(await storesOf(admin), user.id)));
  const hasTools = await check(exercise.title, exercise.reach);
  // The phrasebook runs in the ledger's executor, so a message would only wait without it.
  if ((hasTools || !hasLedger) && (await check('Model', () => trial.reachModel(hasLedger)))) {
    if (hasTools && (await check('Recording', () => trial.record(exercise)))) {
      await check('Reading', () => trial.read(exercise));
    }
    await check('Streaming', async () => trial.streaming());
    await check('Cancel', () => trial.cancel());
    await check('Traits', () => describeTraits(admin, trial));
  }
  process.off('SIGINT', onInterrupt).off('SIGTERM', onInterrupt);
  await check('Clean-up', erase);
  return isWell;
}

async function reachStores(admin: GatewayClient): Promise<string> {
  await admin.request('GET', '/health/ready');
  return `the gateway at ${admin.url} reaches MongoDB and Redis`;
}

async function storesOf({ url }: GatewayClient): Promise<Record<string, string | undefined>> {
  const settings = readCliSettings();
  const local = await findRunningStack(settings);
  if (local?.url === url) return local.storeEnv;
  const { MONGO_URL, REDIS_URL, NAMESPACE } = settings;
  if (MONGO_URL && REDIS_URL) return { MONGO_URL, REDIS_URL, NAMESPACE };
  throw new Error("set the gateway's MONGO_URL and REDIS_URL, so that the doctor can serve tools of its own");
}

async function describeTraits(admin: GatewayClient, { lastRun }: Trial): Promise<string> {
  const { models } = await admin.request<ModelTraitsList>('GET', '/v1/model-traits');
  const traits = Object.entries(models.find(({ name }) => name === lastRun?.model)?.traits ?? {});
  const found = traits.map(([name, value]) => (value === true ? name : `${name}: ${String(value)}`));
  return `mode ${lastRun?.mode}; ${found.join('; ') || "no other difference from OpenAI's protocol"}`;
}
