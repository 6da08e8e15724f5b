import type { Completion } from '../wire/chat.js';
import { parseJson } from './json.js';

const TAG = '(?:think|thinking|thought|reasoning|seed:think)';
export const REASONING_OPENS = new RegExp(`<${TAG}>|\\[THINK\\]|◁think▷|<\\|channel\\|>analysis`);
export const REASONING_CLOSES = new RegExp(`</${TAG}>|\\[/THINK\\]|◁/think▷|<\\|end\\|>`);

const BLOCK = new RegExp(`(?:${REASONING_OPENS.source}).*?(?:${REASONING_CLOSES.source}|$)`, 'gs');
const LONE_CLOSE = new RegExp(`^.*</${TAG}>`, 's');
/** Tokens that frame an answer and say nothing. */
const FRAMING =
  /<\|start\|>assistant|<\|channel\|>final<\|message\|>|<\|(?:im_end|eot_id|eom_id|end|return|endoftext|python_tag|begin_of_box|end_of_box)\|>|<end_of_turn>|<｜end▁of▁sentence｜>/g;

/** A model's text without its reasoning. Reasoning that never closes runs to the end. */
export function withoutReasoning(content: string): { text: string; startedInReasoning: boolean } {
  // In an answer that is all JSON, a tag is part of a value, and no reasoning.
  if (content.startsWith('{') && parseJson(content) !== undefined) {
    return { text: content.trim(), startedInReasoning: false };
  }
  const outsideBlocks = content.replace(BLOCK, '');
  const text = outsideBlocks.replace(LONE_CLOSE, '');
  return { text: text.replace(FRAMING, '').trim(), startedInReasoning: text !== outsideBlocks };
}

/** How much of an answer went on thinking. Some providers hide it, so an answer that says nothing was all thinking. */
export function thinkingIn({ content, calls, extras }: Completion): 'all' | 'most' | 'little' {
  const { text } = withoutReasoning(content);
  const said = calls.reduce((chars, call) => chars + call.name.length + call.arguments.length, text.length);
  const thought =
    content.length -
    text.length +
    Object.values(extras)
      .map((field) => JSON.stringify(field))
      .join('').length;
  if (said === 0) return 'all';
  return thought > said ? 'most' : 'little';
}
