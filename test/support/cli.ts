import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { waitFor } from '../../apps/cli/src/servers/wait.js';
import { cleanEnvironment, ROOT } from './environment.js';

export interface CommandOptions {
  cwd: string;
  env?: Record<string, string>;
  /** All of its input. Null leaves the input open. */
  input?: string | null;
}

/** One invocation of the built `tallyline` command. */
export class Tallyline {
  stdout = '';
  stderr = '';
  readonly process: ChildProcess;
  readonly ended: Promise<{ code: number | null; stdout: string; stderr: string }>;

  constructor(args: string[], { cwd, env, input = '' }: CommandOptions) {
    const main = join(ROOT, 'dist/apps/cli/src/main.js');
    this.process = spawn(process.execPath, [main, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
    this.process.stdout!.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.process.stderr!.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    if (input !== null) this.process.stdin!.end(input);
    this.ended = new Promise((resolve) =>
      this.process.once('close', (code) => resolve({ code, stdout: this.stdout, stderr: this.stderr })),
    );
  }

  /** Waits for output that matches, and fails at once if the command ends without it. */
  printed(pattern: RegExp): Promise<RegExpExecArray> {
    const match = () => pattern.exec(this.stdout + this.stderr);
    const gone = new AbortController();
    void this.ended.then(() => match() || gone.abort(new Error(`No ${pattern} in:\n${this.stdout}${this.stderr}`)));
    return waitFor(`output that matches ${pattern}`, match, 100_000, gone.signal);
  }

  signal(name: NodeJS.Signals) {
    this.process.kill(name);
    return this.ended;
  }
}
