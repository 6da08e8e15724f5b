import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DateTime } from 'luxon';
import type { BackupStatus } from '#contracts';
import type { Progress } from '../servers/index.js';
import { type DataDir, timestamp } from '../start/data-dir.js';

/** A timer stands still while a laptop sleeps, so the calendar is looked at often instead. */
const LOOK_MS = 60_000;
const RETRY_MS = 10 * 60_000;

interface Options extends Pick<BackupStatus, 'hostId' | 'folder' | 'keep'> {
  dump(path: string): Promise<unknown>;
  report: Progress;
}

/** One backup for each day on which Tallyline runs, made as soon as it is found to be missing. */
export class DailyBackups {
  private readonly prefix: string;
  private retryAtMs = 0;
  private timer?: NodeJS.Timeout;
  private isStopped = false;

  constructor(
    private readonly status: DataDir['backupStatus'],
    private readonly options: Options,
  ) {
    const { hostId, folder, keep } = options;
    const series = status.read().series ?? randomBytes(3).toString('hex');
    status.update({ series, hostId, folder, keep });
    this.prefix = `tallyline-daily-${series}-`;
  }

  get folder(): string {
    return this.options.folder;
  }

  start(): void {
    const look = async (): Promise<void> => {
      // On a full disk, not even the failure can be noted.
      await this.makeIfDue().catch((error: Error) => this.options.report(`The daily backup failed. ${error.message}`));
      if (!this.isStopped) this.timer = setTimeout(() => void look(), LOOK_MS).unref();
    };
    void look();
  }

  /** A backup that is under way then fails, with its server, and that is no news. */
  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  async makeIfDue(now: DateTime<true> = DateTime.now()): Promise<void> {
    if (!this.isDue(now)) return;
    const { folder, report } = this.options;
    try {
      const file = await this.make(now);
      this.status.update({ last: { at: now.toUTC().toISO(), file }, failure: undefined });
      // As a failed backup, this would add another file every ten minutes.
      await this.removeOld(file).catch((error: Error) => report(`An old backup was not removed. ${error.message}`));
    } catch (error) {
      if (this.isStopped) return;
      this.retryAtMs = now.toMillis() + RETRY_MS;
      const cause = (error as Error).message;
      const isNews = cause !== this.status.read().failure?.cause;
      this.status.update({ failure: { at: now.toUTC().toISO(), cause } });
      if (isNews) report(`The daily backup to ${folder} failed, and is tried again every ten minutes. ${cause}`);
    }
  }

  private isDue(now: DateTime): boolean {
    const { last, failure } = this.status.read();
    if (now.toMillis() < this.retryAtMs) return false;
    if (!last || failure) return true;
    return !DateTime.fromISO(last.at).hasSame(now, 'day') || dirname(last.file) !== this.options.folder;
  }

  private async make(now: DateTime): Promise<string> {
    const { folder, dump } = this.options;
    // Only the last part is made. More would put the path of an unplugged disk on this one.
    if (!existsSync(dirname(folder))) throw new Error(`${dirname(folder)} does not exist. Is its disk connected?`);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const [draft, file] = ['unfinished', `${timestamp(now)}.backup`].map((end) => join(folder, this.prefix + end));
    try {
      await dump(draft!);
      await rename(draft!, file!);
      return file!;
    } finally {
      await rm(draft!, { force: true });
    }
  }

  /** The newest is kept whatever its name, since the clock may have been set back. */
  private async removeOld(newest: string): Promise<void> {
    const { folder, keep } = this.options;
    const older = (await readdir(folder))
      .filter((name) => name.startsWith(this.prefix) && name.endsWith('.backup'))
      .map((name) => join(folder, name))
      .filter((file) => file !== newest);
    for (const file of older
      .sort()
      .reverse()
      .slice(keep - 1))
      await rm(file);
  }
}
