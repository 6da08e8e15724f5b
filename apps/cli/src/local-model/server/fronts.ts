import { createHash } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';

/** The part of node-llama-cpp's context sequence that is used: what the model has read so far. */
export interface Sequence {
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  clearHistory(): Promise<void>;
  readonly nextTokenIndex: number;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  saveStateToFile(path: string): Promise<unknown>;
  loadStateFromFile(path: string, risk: { acceptRisk: true }): Promise<void>;
}

/** A token takes about 100 kB, so this holds some twenty long fronts, or hundreds of short ones. */
const MAX_BYTES = 2e9;

/** The messages that the gateway marks as the same for every user. Any other, even a system message, may tell of one. */
export const frontOf = <Message extends { name?: string }>(messages: Message[]): Message[] =>
  messages.filter(({ name }) => name === 'shared' || name === 'example');

/**
 * Keeps on disk what the model made of each prompt's front: its system message and examples, and nothing of a user's
 * message. Loading one takes milliseconds where reading it takes seconds, and it outlasts a restart.
 */
export class Fronts {
  constructor(
    private readonly sequence: Sequence,
    private readonly dir: string,
    /** Names the model and the library. A state from any other could crash the process. */
    private readonly source: string,
    private readonly maxBytes = MAX_BYTES,
  ) {}

  /** Leaves the sequence holding at least the prompt's first `length` tokens. Gives how many needed no reading. */
  async prepare(prompt: number[], length: number): Promise<number> {
    const { sequence } = this;
    const shared = (): number => sequence.compareContextTokens(prompt).firstDifferentIndex;
    const front = prompt.slice(0, Math.max(length, 0));
    const file = join(this.dir, createHash('sha256').update(`${this.source} ${front.join()}`).digest('hex'));
    if (shared() < front.length) await this.load(file);
    const cached = shared();
    // Shifting would reuse tokens that were read after other ones, and so make answers depend on earlier requests.
    await sequence.adaptStateToTokens(prompt, false);
    if (cached >= front.length) return cached;

    await sequence.evaluateWithoutGeneratingNewTokens(front.slice(sequence.nextTokenIndex));
    await this.save(file).catch((error: Error) => console.error(`A prompt could not be kept: ${error.message}`));
    return cached;
  }

  /** A file that is missing or damaged only costs the time to read the front again. */
  private async load(file: string): Promise<void> {
    const now = new Date();
    if (
      !(await utimes(file, now, now).then(
        () => true,
        () => false,
      ))
    )
      return;
    await this.sequence.clearHistory();
    await this.sequence.loadStateFromFile(file, { acceptRisk: true }).catch(() => this.sequence.clearHistory());
  }

  private async save(file: string): Promise<void> {
    await mkdir(this.dir, { recursive: true, mode: 0o700 });
    const partial = `${file}.${process.pid}`;
    await this.sequence.saveStateToFile(partial);
    await rename(partial, file);

    const paths = (await readdir(this.dir)).map((name) => join(this.dir, name));
    const kept = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
    let room = this.maxBytes;
    for (const { path, size } of kept.sort((a, b) => b.mtimeMs - a.mtimeMs))
      if ((room -= size) < 0) await rm(path, { force: true });
  }
}
