import mongoose from 'mongoose';
import { SHARED_DATABASE, type ToolsetRecord, TOOLSETS_COLLECTION } from '#contracts';
import { databaseName, readSettings, storeSettings } from '#platform';
import { type Call, type Outcome, Tool, ToolError, Tools } from '#toolkit';
import { startExecutor } from '#toolkit/hosting';

export const OWN_TOOLSET = 'doctor-check';

export interface OwnTools {
  /** What has been saved so far. */
  notes(): string[];
  close(): Promise<void>;
}

/** Serves a write and a read from this process, so that the model can be tried without touching anyone's real tools. */
export async function serveOwnTools(stores: Record<string, string | undefined>, userId: string): Promise<OwnTools> {
  const notes = new Map<string, string>();
  // While this runs, users with no limit on their toolsets are offered it too.
  const requireOwner = (call: Call): void => {
    if (call.userId !== userId) throw new ToolError('forbidden', 'This tool is only for "tallyline doctor".');
  };

  @Tools()
  class Notes {
    @Tool({
      name: 'doctor_save_note',
      description: 'Saves a test note.',
      effect: 'write',
      input: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    })
    async save({ text }: { text: string }, call: Call): Promise<Outcome> {
      requireOwner(call);
      notes.set(call.key, text);
      return { message: 'The note is saved.' };
    }

    @Tool({
      name: 'doctor_read_notes',
      description: 'Reads the saved test notes.',
      effect: 'read',
      input: { type: 'object', properties: {} },
    })
    async read(_args: object, call: Call): Promise<Outcome> {
      requireOwner(call);
      return { message: `The notes say: ${[...notes.values()].join('; ')}` };
    }
  }

  const env = { ...stores, LOG_LEVEL: 'silent' };
  const settings = readSettings(storeSettings, env);
  const executor = await startExecutor({ name: OWN_TOOLSET, tools: [Notes] }, env);
  return {
    notes: () => [...notes.values()],
    async close() {
      await executor.close();
      // Retiring would not do: every later erasure would wait for this toolset to answer.
      const client = await mongoose.mongo.MongoClient.connect(settings.MONGO_URL);
      const toolsets = client
        .db(databaseName(settings, SHARED_DATABASE))
        .collection<ToolsetRecord>(TOOLSETS_COLLECTION);
      await toolsets.deleteOne({ _id: OWN_TOOLSET }).finally(() => client.close());
    },
  };
}
