import { constants, existsSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Progress, Service } from '../servers/index.js';
import { type DataDir, timestamp } from './data-dir.js';

const migrationLine = z.object({ msg: z.string(), step: z.string(), done: z.number(), total: z.number().optional() });

/** Prints the progress in a migration's log line. Returns false for any other line. */
export function showMigration(line: string, progress: Progress): boolean {
  let entry: z.output<typeof migrationLine>;
  try {
    entry = migrationLine.parse(JSON.parse(line));
  } catch {
    return false;
  }
  const { msg, step, done, total } = entry;
  const doing = msg === 'migrating' ? 'Migrating' : 'Waiting for another process to migrate';
  const count = [done, total].flatMap((number) => number?.toLocaleString('en') ?? []).join(' of ');
  progress(`${doing}: ${step}${done ? ` (${count})` : ''}`);
  return true;
}

/** Makes a data folder on which the earlier release can start. MongoDB is stopped meanwhile, so the copy is consistent. */
export async function copyBeforeMigrating(dir: DataDir, mongo: Service | undefined, progress: Progress): Promise<void> {
  if (!mongo) return progress('The data needs migrating. It is in your own MongoDB, so no copy is made here');
  const copy = join(dir.backups, `before-upgrade-${timestamp()}`);
  const draft = join(dir.backups, 'unfinished-copy');
  progress(`The data needs migrating. Copying it first to ${copy}`);
  await mongo.stop();
  try {
    await rm(draft, { recursive: true, force: true });
    for (const name of ['mongo', basename(dir.secrets.path), basename(dir.makers.path)].filter((name) =>
      existsSync(join(dir.path, name)),
    )) {
      await cp(join(dir.path, name), join(draft, name), { recursive: true, mode: constants.COPYFILE_FICLONE });
    }
    await rename(draft, copy);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw new Error(`Could not copy the data, so it was not migrated. ${(error as Error).message}`, { cause: error });
  }
  await mongo.start();
}
