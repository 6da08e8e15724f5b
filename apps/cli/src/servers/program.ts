import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** A program that Tallyline runs but does not ship, and the ways to get it. */
export interface Program {
  title: string;
  binary: string;
  /** The conda-forge package, such as `mongodb=7.0`. */
  condaSpec: string;
  /** An older one on PATH is passed over. `pattern` captures major.minor from the output of `--version`. */
  oldest?: { version: [major: number, minor: number]; pattern: RegExp };
  /** Fetches the makers' own release, and gives the binary's path. */
  download?: () => Promise<string>;
  /** What to do when no way works. */
  advice: string;
}

/** Tells the user what is taking time. */
export type Progress = (line: string) => void;

const INSTALL_TIMEOUT_MS = 20 * 60_000;
const OUTPUT_LIMIT_BYTES = 64 * 1024 * 1024;

/** Shared by all of one user's clones and installs. */
export function cacheDir(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tallyline', ...parts);
}

/** Runs a command to its end, and gives its output. */
export async function run(command: string, args: string[]): Promise<string> {
  const options = { timeout: INSTALL_TIMEOUT_MS, maxBuffer: OUTPUT_LIMIT_BYTES };
  return (await promisify(execFile)(command, args, options)).stdout;
}
