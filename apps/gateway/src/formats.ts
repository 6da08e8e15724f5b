import type { Format } from '#platform';
import { RUNS_TO_FORMAT_2 } from './runs/index.js';
import { USERS_TO_FORMAT_2 } from './users/user.schema.js';

/** The version of each collection in the gateway's database, with the steps that lead to it. */
export const FORMATS: Record<string, Format> = {
  users: { version: 2, steps: [USERS_TO_FORMAT_2] },
  tokens: { version: 1 },
  runs: { version: 2, steps: [RUNS_TO_FORMAT_2] },
  usage: { version: 1 },
  daily_usage: { version: 1 },
  tenants: { version: 1 },
  erasures: { version: 1 },
  agents: { version: 1 },
  model_requests: { version: 1 },
};
