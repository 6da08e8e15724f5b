import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { Every, Injectable, InjectModel, type Model, testToolset, type Tick } from '../index.js';
import { startExecutor } from '../module/run-executor.js';
import { notesToolset } from '../testing/notes-toolset.js';

it('runs timed work when a test asks, and rolls back a transaction that throws', async () => {
  @Injectable()
  class Reminders {
    constructor(@InjectModel('Note') private readonly notes: Model<any>) {}

    @Every(1)
    async remind({ now, transaction }: Tick) {
      await transaction(async () => {
        await this.notes.create({ userId: 'test-user', text: now.toISOString() });
        if (now.getUTCFullYear() === 2031) throw new Error('broken');
      });
    }
  }
  const notes = await testToolset({ ...notesToolset, providers: [Reminders] });
  try {
    await notes.tick(new Date('2030-01-01'));
    await expect(notes.tick(new Date('2031-01-01'))).rejects.toThrow('broken');
    expect(await notes.connection.model('Note').distinct('text')).toEqual(['2030-01-01T00:00:00.000Z']);
  } finally {
    await notes.close();
  }
});

it('goes on after a throw, never beside itself, and is waited for at shutdown', async () => {
  const seen: string[] = [];
  const events = new EventEmitter();
  @Injectable()
  class Chore {
    @Every(1)
    async work({ signal }: Tick) {
      if (seen.push('began') === 1) throw new Error('broken');
      events.emit('waiting');
      await once(signal, 'abort');
      seen.push('ended');
    }
  }
  const waiting = once(events, 'waiting');
  const env = { ...process.env, LOG_LEVEL: 'silent', NAMESPACE: `test${randomBytes(6).toString('hex')}` };
  const executor = await startExecutor({ ...notesToolset, providers: [Chore] }, env);
  await waiting;
  await executor.close();
  expect(seen).toEqual(['began', 'began', 'ended']);
});
