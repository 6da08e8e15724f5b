import { amountsOf } from '../evidence.js';
import { ALLOW, ask, type Finding, type Guardrail } from '../guardrail.js';

const FROM_PICTURE: Finding = {
  code: 'picture',
  reason: [
    '消息带有图片，从图片读出的内容可能有误。',
    'Your message has a picture, and what is read from one may be wrong.',
  ],
};

/** A number that may have been read from a picture cannot be checked against any text, so the user is asked. */
export const pictureAmounts: Guardrail = (call, evidence) =>
  amountsOf(call).length > 0 && evidence.context.files?.some(({ picture }) => picture)
    ? ask(FROM_PICTURE, evidence)
    : ALLOW;
