import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export type Version = [major: number, minor: number];

/** A program that Tallyline runs but does not ship, and the ways to get it. */
export interface Program {
  title: string;
  binary: string;
  /** The conda-forge package, such as `mongodb=7.0`. */
  condaSpec: string;
  /** Without this, any version will do. */
  versions?: {
    /** Captures major and minor from the output of `--version`. */
    pattern: RegExp;
    oldest: Version;
  };
  /** Fetches the makers' own release, and gives the binary's path. */
  download?: (progress: Progress) => Promise<string>;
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
  const options = { env: process.env, timeout: INSTALL_TIMEOUT_MS, maxBuffer: OUTPUT_LIMIT_BYTES };
  return (await promisify(execFile)(command, args, options)).stdout;
}
