import type { ToolEntry } from '#contracts';
import type { Exchange } from '../model/index.js';
import { toolChooserOf } from './shown-tools.js';

const NAMES = Array.from({ length: 12 }, (_, at) => `tool_${'abcdefghijkl'[at]}`);
const tools = NAMES.map((name, at) => ({ name, description: '.'.repeat(1000), guide: { core: at === 0, cues: [] } }));
const offered = { tools: tools as unknown as ToolEntry[], briefs: [{ tools: NAMES, guidance: '', examples: [] }] };

/** The tools that are added as a conversation names one after another, from the last. */
function addedOver(messages: number, isHosted: boolean, hasOverflowed = false): string[][] {
  const history: Exchange[] = [];
  for (const message of NAMES.toReversed().slice(0, messages)) {
    const current = { message, context: {}, rounds: [], reply: null } as unknown as Exchange;
    const choose = toolChooserOf({ ...offered, history, current, isHosted });
    const { added } = choose({ searches: [], isPlan: false, hasOverflowed });
    history.push({ ...current, shownTools: added.map(({ name }) => name) });
  }
  return history.map(({ shownTools }) => shownTools!);
}

it("a hosted model's tools stop changing once a third of them have been called for", () => {
  const all = NAMES.slice(1);
  expect(addedOver(5, true)).toEqual([['tool_l'], ['tool_l', 'tool_k'], all, all, all]);
});

it('a model nearby, or one whose context has overflowed, is shown only those called for', () => {
  expect(addedOver(5, false).at(-1)).toHaveLength(5);
  expect(addedOver(5, true, true).at(-1)).toHaveLength(2);
});
