import type { mongo } from 'mongoose';
import type { ToolsetRecord } from '#contracts';
import { digest, isDuplicateKey, StartupError } from '#platform';

export const ANNOUNCE_MS = 3000;
/** After this long a silence, another version's catalogue gives way, as in a rollback. */
const STALE_MS = 10_000;

export interface Announcement extends Pick<
  ToolsetRecord,
  'version' | 'guidance' | 'examples' | 'vocabulary' | 'hasNames' | 'hasStandIn' | 'tools'
> {
  name: string;
}

/**
 * Puts a toolset's catalogue where gateways read it. Of two live versions the higher holds it, or, where they have one
 * number, the one that started last. Returns whether an operator has retired the toolset.
 */
export async function announce(
  toolsets: mongo.Collection<ToolsetRecord>,
  { name, ...catalogue }: Announcement,
  { starting }: { starting: boolean },
): Promise<{ retired: boolean }> {
  const held = await toolsets.findOne({ _id: name });
  const own = digest(catalogue);
  const retired = held?.retired ?? false;
  if (held && held.digest !== own && Date.now() - held.seenAt.getTime() < STALE_MS) {
    const order = catalogue.version.localeCompare(held.version, 'en', { numeric: true });
    if (order < 0 || (order === 0 && !starting)) return { retired };
  }

  const claims = catalogue.tools.map((tool) => tool.name);
  const record = { ...catalogue, digest: own, seenAt: new Date(), ...(!retired && { claims }) };
  try {
    await toolsets.updateOne({ _id: name, retired }, { $set: record }, { upsert: true });
  } catch (error) {
    if (!isDuplicateKey(error)) throw error;
    // With no other owner, it was a race with our own toolset, and the next announcement mends that.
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
