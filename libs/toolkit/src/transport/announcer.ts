import { Inject, Injectable } from '@nestjs/common';
import type { ToolsetRecord } from '#contracts';
import { digest, isDuplicateKey, type SharedDatabase, StartupError } from '#platform';
import { withGuides } from '../declare/guide.js';
import { SHARED, TOOLSET } from '../module/host.js';
import { ToolRegistry } from '../module/tool-registry.js';
import type { Toolset } from '../toolset.js';

export const ANNOUNCE_MS = 3000;
/** A catalogue that has not been announced for this long may be replaced by a lower version's, as in a rollback. */
const STALE_MS = 10_000;

type Catalogue = Omit<ToolsetRecord, '_id' | 'claims' | 'digest' | 'retired' | 'seenAt'>;

/** Stores the toolset's catalogue where gateways read it. */
@Injectable()
export class Announcer {
  private catalogue?: Catalogue;

  constructor(
    private readonly registry: ToolRegistry,
    @Inject(TOOLSET) private readonly toolset: Toolset,
    @Inject(SHARED) private readonly shared: SharedDatabase,
  ) {}

  /**
   * Of two running versions the higher wins or, if they are equal, the one that started last.
   * Returns whether an operator has retired the toolset.
   */
  async announce({ starting }: { starting: boolean }): Promise<{ retired: boolean }> {
    const [{ toolsets }, { name }] = [this.shared, this.toolset];
    const catalogue = (this.catalogue ??= this.describe());
    const stored = await toolsets.findOne({ _id: name });
    const own = digest(catalogue);
    const retired = stored?.retired ?? false;
    if (stored && stored.digest !== own && Date.now() - stored.seenAt.getTime() < STALE_MS) {
      const order = catalogue.version.localeCompare(stored.version, 'en', { numeric: true });
      if (order < 0 || (order === 0 && !starting)) return { retired };
    }

    const claims = catalogue.tools.map((tool) => tool.name);
    const record = { ...catalogue, digest: own, seenAt: new Date(), ...(!retired && { claims }) };
    try {
      await toolsets.updateOne({ _id: name, retired }, { $set: record }, { upsert: true });
    } catch (error) {
      if (!isDuplicateKey(error)) throw error;
      // If no other toolset owns the name, two of our own executors raced. The next announcement will succeed.
      const owner = await toolsets.findOne({ _id: { $ne: name }, claims: { $in: claims } });
      if (owner) {
        const names = claims.filter((claim) => owner.claims?.includes(claim)).join(', ');
        throw new StartupError(
          `The toolset "${name}" cannot offer ${names}: the toolset "${owner._id}" already does. Rename the tool, or retire "${owner._id}".`,
        );
      }
    }
    return { retired };
  }

  private describe(): Catalogue {
    const { version = '0', guidance = '', guide = {}, standIn } = this.toolset;
    const { tools, names } = this.registry.declared;
    const entries = [...tools.values()].map(({ entry }) => entry);
    return {
      version,
      guidance,
      examples: guide.examples ?? [],
      kinds: guide.kinds ?? [],
      vocabulary: guide.vocabulary ?? null,
      hasNames: Boolean(names),
      hasStandIn: Boolean(standIn),
      tools: withGuides(entries, guide),
    };
  }
}
