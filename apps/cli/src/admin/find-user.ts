import { Argument } from 'commander';
import { connect } from '../client/connect.js';
import { type GatewayClient, Refusal } from '../client/gateway-client.js';
import type { User, UserPage } from '../client/types.js';
import { printable } from '../printable.js';

export const userArgument = (): Argument => new Argument('<user>', 'an id or an external id, such as "local"');

/** The user, their path in the API, and a client that may act on it. */
export async function findUser(reference: string): Promise<{ admin: GatewayClient; user: User; path: string }> {
  const admin = await connect('admin');
  const user = (await byId(admin, reference)) ?? (await byExternalId(admin, reference));
  if (!user) throw new Error(`No user has the id or external id "${reference}". See "tallyline users list".`);
  return { admin, user, path: `/v1/users/${user.id}` };
}

async function byId(admin: GatewayClient, id: string): Promise<User | undefined> {
  if (!/^[\w-]+$/.test(id)) return undefined;
  return admin.request<User>('GET', `/v1/users/${id}`).catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  });
}

async function byExternalId(admin: GatewayClient, externalId: string): Promise<User | undefined> {
  const { users } = await admin.request<UserPage>('GET', `/v1/users?${new URLSearchParams({ externalId })}`);
  if (users.length > 1) {
    const each = users.map(({ id, tenant }) => `${id} (${tenant ?? 'no tenant'})`).join(', ');
    throw new Error(
      printable(`Users of several tenants have the external id "${externalId}". Name one by id: ${each}.`),
    );
  }
  return users[0];
}
