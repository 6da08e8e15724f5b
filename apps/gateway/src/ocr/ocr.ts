import { execFile, type ExecFileException } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Inject, Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { TextLine } from '#contracts';
import { FileStore, installOcr, type Logger } from '#platform';
import { LOG } from '../stores/connections.js';
import { MAX_SECONDS, OcrFault } from './faults.js';
import type { Outcome } from './read-picture.js';

const SCRIPT = fileURLToPath(new URL('./main.js', import.meta.url));
/** Each takes a core, and about 400 MB. */
const AT_ONCE = availableParallelism() >= 4 ? 2 : 1;
const MAX_WAITING = 32;
const MAX_WAITING_PER_USER = 8;
/** Longer than npm takes to give up on a registry that it cannot reach. */
const MAX_INSTALL_WAIT_MS = 120_000;

/** Finds the text in a user's picture, on this machine. The library is fetched when it is first needed. */
@Injectable()
export class Ocr {
  private readonly whenFree = pLimit(AT_ONCE);
  /** The user of each picture that waits or is being read. */
  private readonly waiting: string[] = [];
  private installing?: Promise<string>;

  constructor(
    private readonly files: FileStore,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  /** Rejects with an `OcrFault`, unless the signal aborts or a store is down. */
  async read(userId: string, fileId: string, signal: AbortSignal): Promise<TextLine[][]> {
    const own = this.waiting.filter((each) => each === userId);
    if (this.waiting.length >= MAX_WAITING || own.length >= MAX_WAITING_PER_USER) throw new OcrFault('busy');
    this.waiting.push(userId);
    try {
      const installedAt = await this.installed(signal);
      const outcome = await this.whenFree(async () => {
        signal.throwIfAborted();
        const file = await this.files.find(userId, fileId);
        if (!file) throw new OcrFault('expired');
        return this.inProcess(await buffer(file.stream()), installedAt, signal);
      });
      if ('fault' in outcome) throw new OcrFault(outcome.fault);
      return outcome.rows;
    } finally {
      this.waiting.splice(this.waiting.indexOf(userId), 1);
    }
  }

  /** An install goes on when its caller stops waiting. One that failed is tried again for the next picture. */
  private async installed(signal: AbortSignal): Promise<string> {
    this.installing ??= installOcr(() => this.log.info('installing the OCR library from npm'))
      .catch((err: ExecFileException) => {
        this.log.error({ err }, 'could not install the OCR library');
        throw new OcrFault('not_installed', /^npm \S+ code (\w+)/m.exec(err.message)?.[1] ?? err.code?.toString());
      })
      .finally(() => (this.installing = undefined));
    const path = await Promise.race([this.installing, sleep(MAX_INSTALL_WAIT_MS, null, { signal, ref: false })]);
    if (!path) throw new OcrFault('installing');
    return path;
  }

  private async inProcess(picture: Buffer, installedAt: string, signal: AbortSignal): Promise<Outcome> {
    // It decodes strangers' files, so it gets none of the gateway's secrets.
    const options = { env: {}, signal, timeout: MAX_SECONDS * 1000, killSignal: 'SIGKILL' } as const;
    const running = promisify(execFile)(process.execPath, [SCRIPT, installedAt], options);
    // If it dies before it has read all of this, its exit says why.
    running.child.stdin!.on('error', () => undefined).end(picture);
    try {
      return JSON.parse((await running).stdout) as Outcome;
    } catch (err) {
      signal.throwIfAborted();
      if ((err as ExecFileException).killed) throw new OcrFault('too_slow');
      this.log.error({ err }, 'OCR failed');
      throw new OcrFault('crashed');
    } finally {
      // On an abort, execFile ignores `killSignal` and drops its timeout, so a stuck process would stay for good.
      running.child.kill('SIGKILL');
    }
  }
}
