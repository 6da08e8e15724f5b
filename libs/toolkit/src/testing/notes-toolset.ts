import { setTimeout as sleep } from 'node:timers/promises';
import * as toolkit from '../index.js';

const { Describe, Grounded, InjectModel, IsDay, IsIn, IsInt, IsOptional, IsString, Preview, Schema, Stage } = toolkit;
const { Tool, ToolError, Tools, Type, ValidateNested } = toolkit;

class Place {
  @IsString() city!: string;
}

export class AddNote {
  @Describe('What to remember.') @IsString() text!: string;
  @IsOptional() @IsInt() stars?: number;
  @IsOptional() @IsDay() @Grounded('day') date?: string;
  @IsOptional() @ValidateNested() @Type(() => Place) place?: Place;
  @IsOptional() @IsIn(['throw', 'refuse', 'dawdle']) after?: string;
}

class Nothing {}

@Tools()
class NoteTools {
  constructor(@InjectModel('Note') private readonly notes: toolkit.Model<any>) {}

  @Tool({ name: 'add_note', description: 'Adds a note.', effect: 'write', timeoutMs: 3000 })
  async add(args: AddNote, call: toolkit.Call) {
    const note = await this.notes.create({ userId: call.userId, text: args.text });
    if (args.after === 'throw') throw new Error('broken');
    if (args.after === 'refuse') throw new ToolError('not_today', 'Not today.');
    if (args.after === 'dawdle') {
      while (!call.signal.aborted) await sleep(20);
      await sleep(50);
      await this.notes.create({ userId: call.userId, text: 'too late' });
    }
    return { message: 'Added.', id: note.id, stars: args.stars, today: call.today };
  }

  @Stage('count_notes')
  async count(_args: Nothing, { userId }: toolkit.Call) {
    return this.notes.countDocuments({ userId });
  }

  @Tool({ name: 'count_notes', description: 'Counts notes.', effect: 'read' })
  async report(_args: Nothing, { staged }: toolkit.Call<number>) {
    return { message: `${staged} notes.`, count: staged };
  }

  @Preview('clear_notes')
  async describeClearing(_args: Nothing, { userId }: toolkit.Call) {
    const count = await this.notes.countDocuments({ userId });
    return count ? { message: `Delete ${count} notes` } : null;
  }

  @Tool({ name: 'clear_notes', description: 'Deletes all notes.', effect: 'write', input: Nothing })
  async clear(_args: object, { userId }: toolkit.Call) {
    await this.notes.deleteMany({ userId });
    return { message: 'Cleared.' };
  }
}

export const notesToolset: toolkit.Toolset = {
  name: 'notes',
  tools: [NoteTools],
  models: [{ name: 'Note', schema: new Schema({ userId: String, text: String }) }],
};
