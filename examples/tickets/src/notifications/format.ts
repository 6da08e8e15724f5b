import type { Format, MigrationStep } from 'tallyline/toolkit';

/** Format 1 kept notifications in a collection of its own. Upserts make the step safe to run twice. */
export const moveToOutbox: MigrationStep = {
  to: 2,
  name: "move waiting notifications to the toolkit's outbox",
  async run({ connection }) {
    const outbox = connection.collection('tallyline_outbox');
    for await (const { _id, text, ...rest } of connection.collection('notifications').find({ status: 'waiting' })) {
      const message = { ...rest, sender: 'notification', payload: JSON.stringify({ text }) };
      await outbox.updateOne({ _id }, { $setOnInsert: message }, { upsert: true });
    }
    await connection.dropCollection('notifications');
  },
};

export const notificationsFormat: Format = { version: 2, steps: [moveToOutbox] };
