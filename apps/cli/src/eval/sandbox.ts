import { randomBytes } from 'node:crypto';
import { type GatewayClient, pathSegment } from '../client/gateway-client.js';
import type { Agent, NewKey, User } from '../client/types.js';
import type { Case } from './cases.js';

export interface ThrowAwayUser {
  id: string;
  /** For direct calls. */
  client: GatewayClient;
  /** For messages. Its key has the case's context. */
  sender: GatewayClient;
}

/** All that an eval makes on a gateway, and removes again: its users, and an agent that stops before every write. */
export class Sandbox {
  /** The agent's name. It is also the users' tenant, so that no real approver is ever asked. */
  readonly name = `eval-${randomBytes(6).toString('hex')}`;
  private readonly userIds = new Set<string>();
  private readonly underWay = new Set<Promise<unknown>>();
  private readonly slowToolsets = new Set<string>();
  private hasAgent = false;
  private closing?: Promise<string[]>;

  constructor(
    private readonly admin: GatewayClient,
    private readonly tenant?: string,
  ) {}

  /** With no name, the copy behaves as a run with no agent does. */
  async copyAgent(name?: string): Promise<void> {
    const original = name === undefined ? undefined : await this.readAgent(name);
    const { instructions = '', tools, model, maxToolRounds } = original ?? {};
    const fields = { instructions, tools, model, maxToolRounds, askBeforeWrites: true };
    const copy = await this.track(async () => {
      const stored = await this.admin.request<Agent>('PUT', `/v1/agents/${this.name}`, fields);
      this.hasAgent = true;
      return stored;
    });
    if (!copy.askBeforeWrites) throw new Error('This gateway is too old to hold back writes. Upgrade it.');
  }

  addUser(profile: Case['profile'] = {}, context?: object): Promise<ThrowAwayUser> {
    return this.track(async () => {
      const fields = { ...profile, name: 'tallyline eval', tenant: this.tenant ?? this.name };
      const { id, apiKey } = await this.admin.request<User & { apiKey: string }>('POST', '/v1/users', fields);
      this.userIds.add(id);
      const bound = context && (await this.admin.request<NewKey>('POST', `/v1/users/${id}/keys`, { context }));
      return { id, client: this.admin.as(apiKey), sender: this.admin.as(bound?.apiKey ?? apiKey) };
    });
  }

  /** It also cancels the user's open runs. It goes on in the background, and `close` tries again if it fails. */
  discard({ id }: ThrowAwayUser): void {
    this.track(() => this.erase(id)).catch(() => undefined);
  }

  /** Gives what the operator must be told of anything that is left. */
  close(): Promise<string[]> {
    return (this.closing ??= this.removeAll());
  }

  private readAgent(name: string): Promise<Agent> {
    return this.admin.request<Agent>('GET', `/v1/agents/${pathSegment(name)}`).catch((error: Error) => {
      throw new Error(`--agent ${name}: ${error.message}`);
    });
  }

  /** `close` waits for this work, or a user who is being made at that moment would stay. */
  private async track<T>(work: () => Promise<T>): Promise<T> {
    if (this.closing) throw new Error('The eval has ended.');
    const promise = work();
    this.underWay.add(promise);
    return promise.finally(() => this.underWay.delete(promise));
  }

  private async erase(id: string): Promise<void> {
    const unfinished = await this.admin.request<{ waitingFor: string[] } | undefined>('DELETE', `/v1/users/${id}`);
    for (const toolset of unfinished?.waitingFor ?? []) this.slowToolsets.add(toolset);
    this.userIds.delete(id);
  }

  private async removeAll(): Promise<string[]> {
    await Promise.allSettled(this.underWay);
    const notes: string[] = [];
    const noting = (what: string) => (error: Error) => notes.push(`${what} is left: ${error.message}`);
    await Promise.all([...this.userIds].map((id) => this.erase(id).catch(noting(`The throw-away user ${id}`))));
    if (this.hasAgent)
      await this.admin.request('DELETE', `/v1/agents/${this.name}`).catch(noting(`The agent ${this.name}`));
    const slow = [...this.slowToolsets].join(', ');
    return slow ? [...notes, `The throw-away users' data in ${slow} goes when an executor answers.`] : notes;
  }
}
