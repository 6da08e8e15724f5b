import { onlyAsks } from '#language';
import { checksOf, readingFor } from '../evidence.js';
import { ALLOW, ask, type Finding, type Guardrail } from '../guardrail.js';

const ONLY_ASKED: Finding = {
  code: 'only_asked',
  reason: ['你的消息看起来只是在提问。', 'Your message seems only to ask a question.'],
};

/** Asks before a checked write where the message is nothing but a question. */
export const onlyAsked: Guardrail = (call, evidence) =>
  checksOf(call) && onlyAsks(readingFor(call.tool, evidence)) ? ask(ONLY_ASKED, evidence) : ALLOW;
