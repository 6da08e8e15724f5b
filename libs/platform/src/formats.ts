import type { Connection } from 'mongoose';
import { StartupError } from './settings.js';

export interface Format {
  version: number;
  /** Brings stored documents up from an older version. It must be safe to run twice, and beside itself. */
  migrate?: (connection: Connection, from: number) => Promise<void>;
}

/**
 * Records the format version of each kind of document in a database, migrates older data, and refuses to go on with
 * data that a newer release has written.
 */
export async function checkFormats(connection: Connection, formats: Record<string, Format>): Promise<void> {
  const stored = connection.collection<{ _id: string; version: number }>('formats');
  const versions = new Map((await stored.find().toArray()).map(({ _id, version }) => [_id, version]));
  for (const [kind, { version }] of Object.entries(formats)) {
    const found = versions.get(kind) ?? version;
    if (found > version) {
      throw new StartupError(
        `${connection.name} holds ${kind} in format ${found}, and this release knows only up to ${version}. Upgrade it, or restore a backup.`,
      );
    }
  }
  for (const [kind, { version, migrate }] of Object.entries(formats)) {
    const found = versions.get(kind);
    if (found === version) continue;
    if (found !== undefined) await migrate?.(connection, found);
    await stored.updateOne({ _id: kind }, { $max: { version } }, { upsert: true });
  }
}
