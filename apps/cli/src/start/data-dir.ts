import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import type { BackupStatus } from '#contracts';
import type { DataMaker } from '../servers/index.js';
import { newSecret, writePrivately } from '../servers/secrets.js';

export interface Secrets {
  adminToken?: string;
  /** The local user's. The gateway keeps only its hash. */
  apiKey?: string;
  mongoPassword?: string;
  redisPassword?: string;
}

/** Where the latest start put things. */
export interface Addresses {
  pid?: number;
  gatewayUrl?: string;
  gatewayPort?: number;
  mongoPort?: number;
  redisPort?: number;
  /** What an executor needs to join. */
  storeEnv?: Record<string, string>;
}

/** A small JSON file that only its owner can read. */
class PrivateFile<Content extends object> {
  constructor(readonly path: string) {}

  read(): Partial<Content> {
    if (!existsSync(this.path)) return {};
    try {
      return JSON.parse(readFileSync(this.path, 'utf8')) as Content;
    } catch (error) {
      // The parser's own message would quote the file, which holds secrets.
      if (!(error instanceof SyntaxError)) throw error;
      throw new Error(`${this.path} is damaged. Delete it and start again: no data is lost.`, { cause: error });
    }
  }

  update(changes: Partial<Content>): void {
    writePrivately(this.path, `${JSON.stringify({ ...this.read(), ...changes }, null, 2)}\n`);
  }
}

/** The folder in which `tallyline start` keeps the stores' data, the logs and what it generates. */
export class DataDir {
  readonly secrets: PrivateFile<Secrets>;
  readonly addresses: PrivateFile<Addresses>;
  /** Which MongoDB made the data. */
  readonly makers: PrivateFile<{ mongo: DataMaker }>;
  readonly backupStatus: PrivateFile<BackupStatus>;

  constructor(readonly path: string) {
    this.backupStatus = new PrivateFile(join(path, 'daily-backups.json'));
    this.secrets = new PrivateFile(join(path, 'secrets.json'));
    this.addresses = new PrivateFile(join(path, 'addresses.json'));
    this.makers = new PrivateFile(join(path, 'servers.json'));
  }

  get logs(): string {
    return join(this.path, 'logs');
  }

  get backups(): string {
    return join(this.path, 'backups');
  }

  /** The same for every path that leads to this folder. */
  get fingerprint(): string {
    const real = existsSync(this.path) ? realpathSync(this.path) : this.path;
    return createHash('sha256').update(real).digest('hex').slice(0, 24);
  }

  /** The secret of that name, which is generated on first use. */
  secret(name: Exclude<keyof Secrets, 'apiKey'>): string {
    const secret = this.secrets.read()[name] ?? newSecret();
    this.secrets.update({ [name]: secret });
    return secret;
  }

  create(): void {
    try {
      const isNew = mkdirSync(this.path, { recursive: true, mode: 0o700 });
      // It may lie in someone else's repository.
      if (isNew) writeFileSync(join(this.path, '.gitignore'), '*\n');
    } catch (error) {
      throw new Error(`DATA_DIR: cannot make the folder. ${(error as Error).message}`, { cause: error });
    }
  }
}

/** For the name of a backup. It sorts by time. */
export const timestamp = (at: DateTime = DateTime.now()): string => at.toFormat('yyyyMMdd-HHmmss');
