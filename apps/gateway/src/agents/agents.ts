import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, Schema } from 'mongoose';
import { invalidRequest, notFound, Problem } from '../http/problem.js';
import type { Principal } from '../users/principal.js';

const MAX_AGENTS = 200;

export interface Agent {
  name: string;
  instructions: string;
  /** Names of toolsets or tools. Null means all that the user has. */
  tools: string[] | null;
  model: string | null;
  /** In place of `MAX_TOOL_ROUNDS`. */
  maxToolRounds?: number;
  /** No write of its runs goes ahead without an approval. */
  askBeforeWrites?: boolean;
}

type AgentDocument = Agent & { _id: string };

export const AGENT_MODEL = {
  name: 'Agent',
  collection: 'agents',
  schema: new Schema<AgentDocument>(
    {
      _id: String,
      name: String,
      instructions: String,
      tools: { type: [String], default: null },
      model: String,
      maxToolRounds: Number,
      askBeforeWrites: Boolean,
    },
    { versionKey: false },
  ),
};

const WITHOUT_ID = { _id: 0 };

/** Named sets of instructions and tools, which the admin stores and any user may run. */
@Injectable()
export class Agents {
  constructor(@InjectModel(AGENT_MODEL.name) private readonly agents: Model<AgentDocument>) {}

  find(name: string): Promise<Agent | null> {
    return this.agents.findOne({ _id: name }, WITHOUT_ID).lean<Agent>();
  }

  /** For an agent that a request names. */
  async get(name: string): Promise<Agent> {
    const agent = await this.find(name);
    if (!agent)
      throw new Problem(422, 'unknown_agent', `There is no agent named ${JSON.stringify(name.slice(0, 64))}.`);
    return agent;
  }

  /** The agent that a key or token is bound to, if it is. */
  async boundTo({ binding }: Principal): Promise<Agent | undefined> {
    return binding?.agent ? this.get(binding.agent) : undefined;
  }

  list(): Promise<Agent[]> {
    return this.agents.find({}, WITHOUT_ID).sort({ _id: 1 }).lean<Agent[]>();
  }

  names(): Promise<string[]> {
    return this.agents.distinct('_id');
  }

  async put(agent: Agent): Promise<void> {
    if ((await this.agents.countDocuments({ _id: { $ne: agent.name } })) >= MAX_AGENTS)
      throw invalidRequest(`There may be ${MAX_AGENTS} agents. Delete one first.`);
    await this.agents.replaceOne({ _id: agent.name }, agent, { upsert: true });
  }

  async remove(name: string): Promise<void> {
    if (!(await this.agents.deleteOne({ _id: name })).deletedCount) throw notFound('agent');
  }
}
