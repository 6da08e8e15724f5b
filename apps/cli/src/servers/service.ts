import { type ChildProcess, spawn } from 'node:child_process';
import {
  closeSync,
  copyFileSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { waitFor } from './wait.js';

export interface ServiceSpec {
  /** What messages call it. */
  name: string;
  command: string;
  args: string[];
  /** Standard output and error are appended here. */
  logFile: string;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  user?: { uid: number; gid: number };
  /** Matches the lines of its log that say why it failed. */
  cause?: RegExp;
  /** Polled after each start until it gives true. */
  isReady?: () => Promise<boolean>;
  readyTimeoutMs?: number;
  /** Called with each log line during the start. True means progress, and restarts the ready timeout. */
  showsWork?: (line: string) => boolean;
}

/** How long a service may outlive an owner that was killed. */
export const ORPHAN_GRACE_MS = 5_000;
const STOP_GRACE_MS = 30_000;
const READY_TIMEOUT_MS = 90_000;
const LOG_TAIL_LINES = 12;
export const MAX_LOG_BYTES = 10 * 1024 * 1024;
const LOG_CHECK_MS = 1000;

// The shell becomes the program, and leaves a watcher in its process group. The watcher's input is a pipe from this
// process, which the kernel closes however we end. So not even `kill -9` leaves a server holding a port or the data.
const TETHER = `
exec 3<&0 </dev/null
(trap '' TERM; read _ <&3; kill -CONT 0; kill -TERM 0; sleep ${ORPHAN_GRACE_MS / 1000}; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

/** A program that runs in the background for no longer than this process does, and can be started again. */
export class Service {
  /** Called when the program ends after it was ready, other than through `stop` or `kill`. */
  onCrash?: (how: string) => void;
  /** From its latest exit. Undefined if a signal ended it. */
  exitCode?: number;
  private child?: ChildProcess;
  private ended: Promise<unknown> = Promise.resolve();
  private expectedToRun = false;
  private logOffset = 0;

  constructor(readonly spec: ServiceSpec) {}

  /** Undefined while it is not running. */
  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves once the program is ready. If it never is, it is ended, and the error holds the end of its log. */
  async start(): Promise<this> {
    if (this.child) throw new Error(`${this.spec.name} is already running.`);
    const exited = this.spawn();
    try {
      await this.untilReady(exited);
      exited.throwIfAborted();
    } catch (error) {
      await this.kill();
      throw new Error(`${(error as Error).message} ${this.lastWords()}`, { cause: error });
    }
    this.expectedToRun = true;
    return this;
  }

  /** Asks it to end, and kills it if it has not within `graceMs`. */
  async stop(graceMs = STOP_GRACE_MS): Promise<void> {
    this.expectedToRun = false;
    this.resume();
    this.child?.kill('SIGTERM');
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), graceMs);
    await this.ended;
    clearTimeout(timer);
  }

  async kill(): Promise<void> {
    this.expectedToRun = false;
    this.child?.kill('SIGKILL');
    await this.ended;
  }

  /** Kills it if it is running, and starts it. */
  async restart(): Promise<this> {
    await this.kill();
    return this.start();
  }

  pause(): void {
    this.child?.kill('SIGSTOP');
  }

  resume(): void {
    this.child?.kill('SIGCONT');
  }

  log(): string {
    return existsSync(this.spec.logFile) ? readFileSync(this.spec.logFile, 'utf8') : '';
  }

  /** For an error message: the causes that it has logged since its latest start, or else its last lines. */
  lastWords(): string {
    const lines = this.logSinceStart().trimEnd().split('\n');
    const causes = lines.filter((line) => this.spec.cause?.test(line)).slice(0, LOG_TAIL_LINES);
    if (causes.length) return `From ${this.spec.logFile}:\n${causes.join('\n')}`;
    return `The end of ${this.spec.logFile}:\n${lines.slice(-LOG_TAIL_LINES).join('\n')}`;
  }

  private async untilReady(exited: AbortSignal): Promise<void> {
    const { name, isReady = () => true, readyTimeoutMs = READY_TIMEOUT_MS, showsWork } = this.spec;
    let linesSeen = 0;
    const probe = async (): Promise<'at work' | boolean> => {
      // A program that migrates does not listen yet, so a failed probe must not hide its log.
      const [ready] = await Promise.allSettled([isReady()]);
      const lines = showsWork ? this.logSinceStart().split('\n').slice(linesSeen, -1) : [];
      linesSeen += lines.length;
      const isAtWork = lines.filter((line) => showsWork?.(line)).length > 0;
      if (ready.status === 'fulfilled' && ready.value) return true;
      if (isAtWork) return 'at work';
      if (ready.status === 'rejected') throw ready.reason;
      return false;
    };
    while ((await waitFor(name, probe, readyTimeoutMs, exited)) === 'at work');
  }

  private logSinceStart(): string {
    return readFileSync(this.spec.logFile).subarray(this.logOffset).toString();
  }

  /** The program holds the file open, so it is copied and emptied. A line written between the two is lost. */
  private rotateLog(): void {
    const { logFile } = this.spec;
    try {
      if (statSync(logFile).size <= MAX_LOG_BYTES) return;
      copyFileSync(logFile, `${logFile}.old`);
      truncateSync(logFile);
      this.logOffset = 0;
    } catch {
      // A deleted log or a full disk is no reason to stop the program.
    }
  }

  /** The signal is aborted when the program ends. */
  private spawn(): AbortSignal {
    const { name, command, args, logFile, env, cwd, user } = this.spec;
    mkdirSync(dirname(logFile), { recursive: true });
    const log = openSync(logFile, 'a', 0o600);
    this.logOffset = fstatSync(log).size;
    // Its own process group keeps Ctrl-C from it, so that the owner can stop its services in order.
    const child = spawn('/bin/sh', ['-c', TETHER, name, command, ...args], {
      ...user,
      cwd,
      env,
      detached: true,
      stdio: ['pipe', log, log],
    });
    closeSync(log);
    this.child = child;
    const rotation = setInterval(() => this.rotateLog(), LOG_CHECK_MS).unref();

    const exited = new AbortController();
    this.ended = new Promise<string>((resolve) => {
      child.once('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        killGroup(child);
        this.exitCode = code ?? undefined;
        resolve(signal ?? `exit code ${code}`);
      });
    }).then((how) => {
      clearInterval(rotation);
      this.child = undefined;
      exited.abort(new Error(`${name} ended while starting (${how}).`));
      if (this.expectedToRun) this.onCrash?.(how);
      this.expectedToRun = false;
    });
    return exited.signal;
  }
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // The watcher has ended already.
  }
}
