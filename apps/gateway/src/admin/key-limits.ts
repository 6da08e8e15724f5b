import type { Agents } from '../agents/agents.js';
import { bindingOf } from '../users/principal.js';
import type { Limits, User } from '../users/user.schema.js';
import type { KeyOptions } from '../users/users.dto.js';

/** What a new key or token is limited to. An unknown agent is refused now, and not at the key's first run. */
export async function limitsFor(user: User, options: KeyOptions, agents: Agents): Promise<Limits> {
  if (options.agent) await agents.get(options.agent);
  return { scopes: options.scopes, binding: bindingOf(user, options) };
}
