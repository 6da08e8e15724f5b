import { stackFrames } from './logger.js';

test('stack frames hold nothing of the message, even where it looks like one', () => {
  const frames = stackFrames(new Error('Cannot read:\n    at the dentist, 300'));
  expect(frames[0]).toContain('logger.spec.ts');
  expect(frames.join()).not.toContain('dentist');
});
