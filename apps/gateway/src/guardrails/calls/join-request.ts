import { isDeepStrictEqual } from 'node:util';
import { failure, inLanguage } from '#contracts';
import { argsWithDay } from '../evidence.js';
import { ALLOW, type Guardrail, reject } from '../guardrail.js';

/** A call that already waits for an approver in this conversation gets no second request, so it can run only once. */
export const joinRequest: Guardrail = (call, { openRequests = [], context }) => {
  const args = argsWithDay(call, context.today);
  const open = openRequests.find(
    (request) =>
      request.name === call.name &&
      isDeepStrictEqual(argsWithDay({ ...call, args: request.args }, request.today), args),
  );
  if (!open) return ALLOW;
  const message = inLanguage(
    context.locale,
    `同样的请求已经在等待 ${open.approver} 批准，没有重复提交。`,
    `The same request already awaits approval by "${open.approver}", so no second one was made.`,
  );
  return reject(failure('awaiting_approval', message, { joined: open.id }));
};
