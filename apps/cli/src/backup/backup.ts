import { existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { DateTime } from 'luxon';
import { readCliSettings, type Settings } from '../settings.js';
import { DataDir, timestamp } from '../start/data-dir.js';
import { holdFolder, progress } from '../start/hold-folder.js';
import { isUsersOwn, provideMongo, type StartContext } from '../start/local-stores.js';
import { findRunningStack, isLocked } from '../start/running-stack.js';
import { Supervisor } from '../start/supervisor.js';
import { dumpDatabases, loadDatabases } from './databases.js';

const documents = (count: number): string => `${count.toLocaleString('en')} documents`;

export async function backup(given: string | undefined): Promise<void> {
  const settings = readCliSettings();
  const dir = new DataDir(settings.DATA_DIR);
  const running = await findRunningStack(settings);
  requireLocalStores({ ...settings, ...running?.storeEnv }, dir, ['MONGO_URL']);
  if (!existsSync(join(dir.path, 'mongo'))) throw new Error(`There is no data in ${dir.path}. Set DATA_DIR.`);

  const place = resolve(given ?? dir.backups);
  const isFolder = !given || given.endsWith('/') || statSync(place, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(place, `tallyline-${timestamp()}.backup`) : place;
  if (existsSync(file)) throw new Error(`${file} exists already. Give another name.`);
  await mkdir(dirname(file), { recursive: true });

  // Written under a temporary name, so that an interrupted backup is never taken for a whole one.
  const draft = `${file}.unfinished`;
  try {
    const count = running
      ? await dumpDatabases(running.storeEnv.MONGO_URL!, draft)
      : await holdFolder(settings, async (context) =>
          dumpDatabases((await provideMongo(context)).url, draft, { isInUse: false }),
        );
    await rename(draft, file);
    console.log(`Backed up ${documents(count)} to ${file}\nIt is not encrypted. Keep a copy on another disk.`);
  } finally {
    await rm(draft, { force: true });
  }
}

export async function restore(given: string): Promise<void> {
  const settings = readCliSettings();
  const [dir, file] = [new DataDir(settings.DATA_DIR), resolve(given)];
  requireLocalStores(settings, dir, ['MONGO_URL', 'REDIS_URL']);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${file}.`);
  if (await isLocked(dir)) throw new Error(`Tallyline is running on ${dir.path}. Stop it, and restore then.`);

  await holdFolder(settings, async (context) => {
    // The backup is loaded beside the data, which is touched only once all of it has been read.
    const draft = new DataDir(join(dir.backups, 'unfinished-restore'));
    await rm(draft.path, { recursive: true, force: true });
    try {
      const { madeAt, count } = await loadInto(draft, file, context);
      if (existsSync(join(dir.path, 'mongo'))) await setAside(dir);
      await rename(join(draft.path, 'mongo'), join(dir.path, 'mongo'));
      dir.makers.update(draft.makers.read());
      const when = DateTime.fromJSDate(madeAt).toFormat('yyyy-MM-dd HH:mm');
      console.log(`Restored ${documents(count)}, as they were at ${when}. Start Tallyline to use them.`);
    } finally {
      await rm(draft.path, { recursive: true, force: true });
    }
  });
}

async function loadInto(dir: DataDir, file: string, { settings }: StartContext): ReturnType<typeof loadDatabases> {
  dir.create();
  const supervisor = new Supervisor(progress);
  try {
    const { url } = await provideMongo({ settings: { ...settings, MONGO_URL: undefined }, dir, supervisor, progress });
    progress(`Reading ${file}`);
    return await loadDatabases(url, file);
  } finally {
    await supervisor.stop();
  }
}

async function setAside(dir: DataDir): Promise<void> {
  const aside = new DataDir(join(dir.backups, `before-restore-${timestamp()}`));
  aside.create();
  aside.makers.update(dir.makers.read());
  aside.secrets.update(dir.secrets.read());
  await rename(join(dir.path, 'mongo'), join(aside.path, 'mongo'));
  progress(`The data that was here is now in ${aside.path}`);
}

function requireLocalStores(settings: Settings, dir: DataDir, names: ('MONGO_URL' | 'REDIS_URL')[]): void {
  const name = names.find((name) => isUsersOwn(name, settings, dir));
  if (name) throw new Error(`${name} names a server of your own. For those, see "Backup" in docs/operations.md.`);
}
