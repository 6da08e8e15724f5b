import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Stack } from '../support/index.js';
import { type Figure, median, scriptOneWrite, takeTurn, timed } from './measure.js';

const USERS = 32;
const WARM_UP = 100;
const TURNS = 300;

/** The same turn as a new UI chat and as a new conversation of `/v1/runs`. They alternate, so both meet the same load. */
export async function benchUiStream(stack: Stack): Promise<Figure[]> {
  const users = await Promise.all(Array.from({ length: USERS }, () => stack.signUp()));
  scriptOneWrite(stack);
  const [runs, ui]: [number[], number[]] = [[], []];
  for (let n = 0; n < WARM_UP + TURNS; n++) {
    const user = users[n % USERS]!;
    const messages = [{ id: randomUUID(), role: 'user', parts: [{ type: 'text', text: '午饭35' }] }];
    const chat = async () =>
      assert.match(
        await user.ok('POST', '/v1/ui/chat', { id: randomUUID(), messages }),
        /tool-output-available.*好了/s,
      );
    runs.push(await timed(() => takeTurn(user)));
    ui.push(await timed(chat));
  }
  const [runsMs, uiMs] = [median(runs.slice(WARM_UP)), median(ui.slice(WARM_UP))];
  return [
    { what: 'A turn over /v1/runs', value: runsMs, unit: 'ms' },
    { what: 'A turn over the UI stream', value: uiMs, unit: 'ms' },
    { what: 'The UI stream against /v1/runs', value: uiMs / runsMs, unit: 'times', target: { atMost: 1.2 } },
  ];
}
