import { beyondCards, withoutRows } from './beyond-cards';
import { mergeCalls, NOTHING_YET, withEvent } from './live-run';

const asked: any = { id: 'a', name: 'create_item', result: null };
const done: any = { ...asked, result: { success: true, message: 'Recorded: lunch.', changeId: '1' } };

test('a reset drops the text so far', () => {
  const delta = (text) => ({ event: 'reply_delta', data: { text } });
  const events: any[] = [delta('Let me'), { event: 'reply_reset' }, delta('Do'), delta('ne')];
  expect(events.reduce(withEvent, NOTHING_YET).reply).toBe('Done');
});

test('a replayed call does not hide its result', () => {
  expect(mergeCalls([done], [asked])).toEqual([done]);
  expect(mergeCalls([asked], [done])).toEqual([done]);
});

test("a reply loses only the lines that repeat a write's card", () => {
  expect(beyondCards('Recorded: lunch.\nHow much was the taxi?', [done], true)).toBe('How much was the taxi?');
  expect(beyondCards('Recorded', [done], false)).toBe('');
  expect(beyondCards('Recorded', [done], true)).toBe('Recorded');
});

test("the phrasebook's rows give way to the card, but not those of a question", () => {
  const list: any = { result: { message: '2 entries. Latest: lunch; taxi.', items: [] } };
  expect(withoutRows('2 entries.\nlunch\ntaxi', [list])).toBe('2 entries.');
  const sum: any = { result: { message: 'March: $3.', byCategory: [] } };
  expect(withoutRows('March: $3.\nFood $3\nMarch: $3.', [sum, sum])).toBe('');
  expect(beyondCards('March: $3.\nWell done.', [sum], true)).toBe('Well done.');
  expect(withoutRows('Which one?\n1. lunch', [list])).toBe('Which one?\n1. lunch');
});
