import { type GatewayClient, Refusal } from '../client/gateway-client.js';
import type { NewKey, User, UserPage } from '../client/types.js';
import type { DataDir } from './data-dir.js';

const EXTERNAL_ID = 'local';

export type LocalUser = User & { apiKey: string };

/** The user of whoever sits at this machine, with a key that works. */
export async function ensureLocalUser(admin: GatewayClient, dir: DataDir): Promise<LocalUser> {
  const { users } = await admin.request<UserPage>('GET', `/v1/users?externalId=${EXTERNAL_ID}`);
  const user = users[0] ? { ...users[0], apiKey: await workingKey(admin, users[0], dir) } : await create(admin);
  dir.secrets.update({ apiKey: user.apiKey });
  return user;
}

function create(admin: GatewayClient): Promise<LocalUser> {
  return admin.request('POST', '/v1/users', { name: 'Local user', externalId: EXTERNAL_ID });
}

async function workingKey(admin: GatewayClient, user: User, dir: DataDir): Promise<string> {
  const { apiKey } = dir.secrets.read();
  try {
    if (apiKey) {
      await admin.as(apiKey).request('GET', '/v1/me');
      return apiKey;
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
  }
  return (await admin.request<NewKey>('POST', `/v1/users/${user.id}/keys`, {})).apiKey;
}
