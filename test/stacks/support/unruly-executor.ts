// An executor whose tools misbehave, each after it has changed something.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, InjectModel, IsString, type Model, runExecutor, Schema, Tool, Tools } from '#toolkit';

class Mark {
  @IsString() text!: string;
}

class Nothing {}

const write = (name: string, timeoutMs?: number) => Tool({ name, description: name, effect: 'write', timeoutMs });
const read = (name: string) => Tool({ name, description: name, effect: 'read' });

@Tools()
class UnrulyTools {
  constructor(@InjectModel('Mark') private readonly marks: Model<any>) {}

  /** It works once a file named `mended` is in the working folder. */
  @write('throws')
  async throws(args: Mark, call: Call) {
    await this.mark('throws', args, call);
    if (!existsSync('mended')) throw new Error(`Cannot take:\n    at ${args.text}`);
    return { message: 'Marked.' };
  }

  @write('hangs', 1000)
  async hangs(args: Mark, call: Call) {
    await this.mark('hangs', args, call);
    await new Promise(() => undefined);
  }

  @write('kills')
  async kills(args: Mark, call: Call) {
    await this.mark('kills', args, call);
    process.kill(process.pid, 'SIGKILL');
  }

  /** It commits once a file named after its text is in the working folder. */
  @write('waits', 50_000)
  async waits(args: Mark, call: Call) {
    const { id } = await this.mark('waits', args, call);
    while (!existsSync(args.text)) await sleep(20);
    return { message: 'Marked.', id };
  }

  @read('bulky')
  async bulky(_args: Nothing) {
    return { message: 'Much.', text: 'x'.repeat(900_000) };
  }

  @read('list_marks')
  async list(_args: Nothing, { userId }: Call) {
    return { message: 'Listed.', marks: (await this.marks.find({ userId })).map(({ text }) => text) };
  }

  private mark(tool: string, { text }: Mark, { userId, key }: Call) {
    console.log(`began ${tool} ${key}`);
    return this.marks.create({ userId, text });
  }
}

await runExecutor({
  name: 'unruly',
  tools: [UnrulyTools],
  models: [{ name: 'Mark', schema: new Schema({ userId: String, text: String }) }],
});
