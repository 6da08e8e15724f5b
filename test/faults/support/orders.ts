import { Pool } from 'pg';
import { type ScratchPostgres, startScratchPostgres } from '../../../apps/cli/src/servers/index.js';

export const ORDERS = { entry: 'test/faults/support/orders-toolset/main.ts', tool: 'place_order' };

/** A first run may have to install PostgreSQL. */
const INSTALL_MS = 1200_000;

/** Gives a suite a PostgreSQL, and a way to make empty databases in it. */
export function postgresOfSuite() {
  let postgres: ScratchPostgres;
  const pools: Pool[] = [];
  const connect = (url: string) => {
    pools.push(new Pool({ connectionString: url }).on('error', () => undefined));
    return pools.at(-1)!;
  };
  beforeAll(async () => void (postgres = await startScratchPostgres()), INSTALL_MS);
  afterAll(async () => {
    await Promise.all(pools.map((pool) => pool.end()));
    await postgres.remove();
  });
  return async () => {
    const name = `test${pools.length}`;
    await connect(postgres.url).query(`CREATE DATABASE ${name}`);
    const url = postgres.url.replace(/\w+$/, name);
    return { url, sql: connect(url), server: postgres.service };
  };
}
