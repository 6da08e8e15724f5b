import { Injectable } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { invalidRequest, notFound } from '../http/problem.js';
import { Stores } from '../stores/stores.js';

const MAX_AGENTS = 200;

export interface Agent {
  name: string;
  instructions: string;
  /** Names of toolsets or tools. Null means all that the user has. */
  tools: string[] | null;
  model: string | null;
}

const WITHOUT_ID = { projection: { _id: 0 } };

/** Named sets of instructions and tools, which the admin stores and any user may run. */
@Injectable()
export class Agents {
  private readonly agents: mongo.Collection<Agent & { _id: string }>;

  constructor(stores: Stores) {
    this.agents = stores.mongo.db!.collection('agents');
  }

  find(name: string): Promise<Agent | null> {
    return this.agents.findOne({ _id: name }, WITHOUT_ID);
  }

  list(): Promise<Agent[]> {
    return this.agents.find({}, WITHOUT_ID).sort({ _id: 1 }).toArray();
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
