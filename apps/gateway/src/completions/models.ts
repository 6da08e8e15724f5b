import { Inject, Injectable } from '@nestjs/common';
import { Agents } from '../agents/agents.js';
import { Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import type { Principal } from '../users/principal.js';
import type { Wire } from './wire.js';

export const DEFAULT_NAME = 'tallyline';
const NO_TOOLS = `${DEFAULT_NAME}-no-tools`;

export interface ModelChoice {
  /** The provider's model. */
  model?: string;
  agent?: string;
  withTools: boolean;
}

/** The names that a chat may give as its `model`. */
@Injectable()
export class ChatModels {
  constructor(
    private readonly agents: Agents,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** The provider's own names are not listed: a frontend that also talks to the provider would take the two for one. */
  async names({ binding }: Principal): Promise<string[]> {
    if (binding?.agent) return [binding.agent];
    const configured = this.settings.OPENAI_MODEL;
    const others = configured.length > 1 ? configured.map((name) => `${DEFAULT_NAME}/${name}`) : [];
    return [DEFAULT_NAME, NO_TOOLS, ...others, ...(await this.agents.names())];
  }

  /** The provider's own names are accepted too, so that an app which already uses one changes only its base URL. */
  async choose(user: Principal, name: string): Promise<ModelChoice> {
    if (name === DEFAULT_NAME || name === NO_TOOLS) return { withTools: name === DEFAULT_NAME };
    const model = this.settings.OPENAI_MODEL.find((each) => name === each || name === `${DEFAULT_NAME}/${each}`);
    if (model) return { model, withTools: true };
    const agent = (await this.agents.boundTo(user)) ?? (await this.agents.find(name));
    if (agent) return { agent: agent.name, withTools: agent.tools?.length !== 0 };
    throw new Problem(404, 'model_not_found', `model must be one of: ${(await this.names(user)).join(', ')}.`, {
      fields: { param: 'model' },
    });
  }
}

export const viewOfModel = (id: string): Wire['ChatModel'] => ({
  id,
  object: 'model',
  created: 0,
  owned_by: DEFAULT_NAME,
});
