import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { ToolEntry, ToolsetRecord, Vocabulary } from '#contracts';
import { isDuplicateKey, type SharedDatabase } from '#platform';
import { notFound, Problem } from '../http/problem.js';
import type { Brief } from '../model/index.js';
import { Chores } from '../stores/chores.js';
import { SHARED } from '../stores/connections.js';

const REFRESH_MS = 500;

export type CataloguedTool = ToolEntry & { toolset: string; version?: string; vocabulary?: Vocabulary };

/** What a user or a run may call. Each field only narrows. */
export interface Grant {
  /** Null means all. */
  toolsets: string[] | null;
  readOnly?: true;
  /** Only the tools that declare `adds`. */
  addOnly?: true;
  /** Its `tools` name toolsets or tools. Null means all. */
  agent?: { tools: string[] | null };
}

/** The tools of some toolsets, in a stable order, so that providers can cache the prompt. */
export interface Offer {
  tools: Map<string, CataloguedTool>;
  forModels: CataloguedTool[];
  /** The writes that a read-only key may not call. */
  withheld: Set<string>;
  briefs: Brief[];
  /** The toolsets that post each user's own names. */
  withNames: string[];
  /** The toolsets that have a stand-in for a model. */
  withStandIn: string[];
}

/** What executors have announced. It is stored in MongoDB, so it outlives both them and Redis. */
@Injectable()
export class Catalogue implements OnModuleInit {
  private records: ToolsetRecord[] = [];
  private stamp = '';
  private readonly offers = new Map<string, Offer>();

  constructor(
    @Inject(SHARED) private readonly shared: SharedDatabase,
    private readonly chores: Chores,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.refresh();
    this.chores.onEachGateway('read catalogue', REFRESH_MS, () => this.refresh());
  }

  /** Retired ones too, since they still hold data. */
  get toolsetNames(): string[] {
    return this.records.map((record) => record._id);
  }

  offerFor(grant: Grant): Offer {
    const { toolsets, readOnly, addOnly, agent } = grant;
    const records = this.records.filter(({ _id, retired }) => !retired && (toolsets?.includes(_id) ?? true));
    const key = JSON.stringify([records.map((record) => record._id), readOnly, addOnly, agent?.tools]);
    if (!this.offers.has(key)) this.offers.set(key, offerOf(records, grant));
    return this.offers.get(key)!;
  }

  readAll(): Promise<ToolsetRecord[]> {
    return this.shared.toolsets.find().sort({ _id: 1 }).toArray();
  }

  /** Retiring a toolset hides its tools and frees their names. Its data stays. */
  async setRetired(name: string, retired: boolean): Promise<void> {
    const { toolsets } = this.shared;
    const claims = retired ? '$$REMOVE' : '$tools.name';
    const { matchedCount } = await toolsets
      .updateOne({ _id: name }, [{ $set: { retired, claims } }])
      .catch(async (error: unknown) => {
        if (!isDuplicateKey(error)) throw error;
        const own = (await toolsets.findOne({ _id: name }))?.tools.map((tool) => tool.name);
        const owner = await toolsets.findOne({ claims: { $in: own } });
        throw new Problem(
          409,
          'tool_name_taken',
          `The toolset "${owner?._id}" now has a tool name that "${name}" needs.`,
        );
      });
    if (!matchedCount) throw notFound('toolset');
    await this.refresh();
  }

  /** A run should not go without tools that were announced since the last refresh. */
  async refreshIfLacking({ agent }: Grant): Promise<void> {
    if (this.records.length === 0 || this.unknownAmong(agent?.tools).length > 0) await this.refresh();
  }

  /** Those of an agent's names that no toolset or tool on offer has. */
  unknownAmong(names: string[] | null | undefined): string[] {
    const { tools } = this.offerFor({ toolsets: null });
    const isToolset = (name: string): boolean => this.records.some(({ _id, retired }) => _id === name && !retired);
    return names?.filter((name) => !tools.has(name) && !isToolset(name)) ?? [];
  }

  async refresh(): Promise<void> {
    const heads = this.shared.toolsets.find({}, { projection: { digest: 1, retired: 1 }, sort: { _id: 1 } });
    if (stampOf(await heads.toArray()) === this.stamp) return;
    this.records = await this.readAll();
    this.stamp = stampOf(this.records);
    this.offers.clear();
  }
}

const stampOf = (records: ToolsetRecord[]): string =>
  records.map(({ _id, digest, retired }) => [_id, digest, retired]).join();

function offerOf(records: ToolsetRecord[], { readOnly, addOnly, agent }: Grant): Offer {
  const all = records
    .flatMap(({ _id, version, tools: own, vocabulary }) =>
      own.map((tool) => ({ ...tool, toolset: _id, version, vocabulary: vocabulary ?? undefined })),
    )
    .filter(({ name, toolset }) => agent?.tools?.some((named) => named === name || named === toolset) ?? true)
    .filter(({ adds }) => adds || !addOnly);
  const withheld = new Set(all.flatMap(({ name, effect }) => (readOnly && effect === 'write' ? [name] : [])));
  const tools = all.filter(({ name }) => !withheld.has(name));
  const inUse = records.filter(({ _id }) => tools.some(({ toolset }) => toolset === _id));
  return {
    tools: new Map(tools.map((tool) => [tool.name, tool])),
    forModels: tools.filter((tool) => tool.offered),
    withheld,
    briefs: records.map(({ tools: own, guidance, examples = [], kinds }) => ({
      tools: own.map(({ name }) => name),
      guidance,
      examples,
      kinds,
    })),
    withNames: inUse.flatMap(({ _id, hasNames }) => (hasNames ? [_id] : [])),
    withStandIn: inUse.flatMap(({ _id, hasStandIn }) => (hasStandIn ? [_id] : [])),
  };
}
