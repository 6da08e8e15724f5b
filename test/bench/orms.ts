import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import { startScratchPostgres } from '../../apps/cli/src/servers/index.js';
import type { Stack } from '../support/index.js';
import { installOrms, ORMS, ORMS_EXECUTOR, ORMS_TABLES } from '../support/packages.js';
import { type Figure, median, timed } from './measure.js';

const WARM_UP = 100;
const ROUNDS = 200;

/** A direct call that inserts one row. The ways take turns, so that a busy spell slows them all alike. */
export async function benchOrms(stack: Stack): Promise<Figure[]> {
  await installOrms();
  const postgres = await startScratchPostgres();
  try {
    const client = new Client(postgres.url);
    await client.connect();
    await client.query(ORMS_TABLES).finally(() => client.end());
    await stack.addExecutor({ entry: ORMS_EXECUTOR, env: { SHOP_URL: postgres.url }, tool: 'sql_note' });
    const user = await stack.signUp();

    const times = new Map(['sql', ...ORMS].map((way) => [way, [] as number[]]));
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      for (const [way, all] of times) all.push(await timed(() => user.tool(`${way}_note`, { text: randomUUID() })));
    }
    const msOf = (way: string) => median(times.get(way)!.slice(WARM_UP));
    return [
      { what: 'A write through Sql', value: msOf('sql'), unit: 'ms' },
      ...ORMS.map((orm) => ({
        what: `Through ${orm}, against Sql`,
        value: msOf(orm) / msOf('sql'),
        unit: '×',
        target: { atMost: 1.2 },
      })),
    ];
  } finally {
    await postgres.remove();
  }
}
