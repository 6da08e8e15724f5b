import { ALLOW, ask, type Finding, type Guardrail } from '../guardrail.js';

const FROM_PICTURE: Finding = {
  code: 'picture',
  reason: [
    '消息带有图片，从图片读出的内容可能有误。',
    'Your message has a picture, and what is read from one may be wrong.',
  ],
};

/** A picture may be misread, and its text may be a stranger's orders, so no write that comes of one goes unasked. */
export const pictureWrites: Guardrail = ({ tool }, evidence) =>
  tool.effect === 'write' && evidence.context.files?.some(({ picture }) => picture)
    ? ask(FROM_PICTURE, evidence)
    : ALLOW;
